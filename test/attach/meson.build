host_deps = [test_dep, chipmunk_dep, ode_dep]
hosts = static_library('hosts', 'game.c', 'host_chipmunk.c', 'host_ode.c', dependencies: host_deps)

foreach name : ['engines', 'holding', 'manners', 'rollback']
  test(
    'attach-' + name,
    executable('attach-' + name, name + '.c', link_with: hosts, dependencies: host_deps),
    timeout: 120,
  )
endforeach

# Each program is one of these and one host (host.h). They link no engine themselves.
host_include = include_directories('.', 'suite', '../support')

game_dep = declare_dependency(
  link_whole: static_library(
    'attach-game',
    ['suite/game.c', '../support/allocations.c', '../support/main.c', '../support/support.c'],
    include_directories: host_include,
    dependencies: [check_dep, waygate_dep],
  ),
  include_directories: host_include,
  dependencies: [check_dep, m_dep, waygate_dep],
)

attach_suite_dep = declare_dependency(
  link_whole: static_library(
    'attach-suite',
    ['suite/holding.c', 'suite/manners.c', 'suite/rollback.c', 'suite/suite.c'],
    include_directories: host_include,
    dependencies: [check_dep, waygate_dep],
  ),
  dependencies: game_dep,
)

attach_soak_dep = declare_dependency(
  link_whole: static_library(
    'attach-soak',
    ['soak/judge.c', 'soak/main.c', 'soak/plan.c', 'soak/shot.c', 'soak/sight.c'],
    include_directories: host_include,
    dependencies: waygate_dep,
  ),
  include_directories: host_include,
  dependencies: [m_dep, waygate_dep],
)

foreach name, engine : {'chipmunk': chipmunk_dep, 'ode': ode_dep}
  host = declare_dependency(
    sources: 'host_@0@.c'.format(name),
    dependencies: [backend_deps[name], engine],
  )
  suite = executable('attach-' + name, dependencies: [host, attach_suite_dep])
  test('attach-' + name, suite, suite: 'attach', timeout: 300)
  particular = executable('only-' + name, name + '.c', dependencies: [host, game_dep])
  test('attach-only-' + name, particular, suite: 'attach')
endforeach

native_deps = [test_dep, chipmunk_dep, ode_dep]
native_game = static_library('game', 'game.c', dependencies: native_deps)

foreach name : ['build']
  test(
    'native-' + name,
    executable('native-' + name, name + '.c', link_with: native_game, dependencies: native_deps),
    timeout: 120,
  )
endforeach

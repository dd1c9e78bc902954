native_deps = [test_dep, chipmunk_dep, ode_dep]
native_game = static_library('game', 'game.c', dependencies: native_deps)

foreach name, more : {'build': [], 'edits': ['../world/edits.c', '../world/host.c'], 'fast': []}
  test(
    'native-' + name,
    executable('native-' + name, name + '.c', more, link_with: native_game, dependencies: native_deps),
    timeout: 120,
  )
endforeach

if build_demos
  stock_deps = [test_dep, autopilot_dep, native_dep, threads_dep]
  test('native-stock', executable('native-stock', 'stock.c', dependencies: stock_deps), timeout: 120)
endif

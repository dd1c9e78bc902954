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
  test(
    'example-platformer',
    find_program('../package/prints.sh'),
    args: [
      'spawn: stands at 50, 0',
      '(up through Middle) (up through High) jump: stands at 50, 1',
      'ride: stands at 58, 180',
      'down-and-jump: stands at 39, 120',
      'again: stands at 39, 60',
      '--',
      examples['platformer'],
    ],
  )

  stock_deps = [test_dep, autopilot_dep, native_dep, threads_dep]
  test('native-stock', executable('native-stock', 'stock.c', dependencies: stock_deps), timeout: 120)
endif

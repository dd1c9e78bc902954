if not sdl2_dep.found()
  test('games', find_program('sh'), args: ['-c', 'echo The games need SDL2 and -Dgames; exit 77'])
  subdir_done()
endif

foreach name, dep : game_deps
  suite = executable('test-game-' + name, name + '.c', 'play.c', dependencies: [test_dep, dep])
  test('game-' + name, suite, timeout: 300)
endforeach

test(
  'game-programs',
  find_program('programs.sh'),
  args: [game_programs['pinball'], game_programs['race']],
  timeout: 300,
)

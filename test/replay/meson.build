test('draw', executable('test-draw', 'draw.c', dependencies: test_dep))

test(
  'recorder',
  executable('test-recorder', 'recorder.c', dependencies: [test_dep, replay_dep]),
  timeout: 300,
)

foreach part : ['still', 'page', 'page_race', 'page_controls', 'page_recording']
  test(
    'replay-' + part,
    find_program('test_' + part + '.py'),
    env: {
      'WAYGATE': waygate_exe.full_path(),
      'PLATFORMER': examples['platformer'].full_path(),
      'RACE_GAME': race_game.full_path(),
      'PYTHONDONTWRITEBYTECODE': '1',
    },
    depends: [waygate_exe, examples['platformer'], race_game],
    suite: part == 'still' ? [] : 'plain',  # these test the page, and `recorder` its C
    timeout: 300,
  )
endforeach

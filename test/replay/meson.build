test('draw', executable('test-draw', 'draw.c', dependencies: test_dep))

test(
  'recorder',
  executable('test-recorder', 'recorder.c', dependencies: [test_dep, replay_dep]),
  timeout: 300,
)

foreach part : ['still', 'page', 'page_race']
  test(
    'replay-' + part,
    find_program('test_' + part + '.py'),
    env: {'WAYGATE': waygate_exe.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: waygate_exe,
    suite: part == 'still' ? [] : 'plain',  # these test the page, and `recorder` its C
    timeout: 300,
  )
endforeach

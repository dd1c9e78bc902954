foreach name : [
  'core',
  'sweep',
  'race',
  'resume',
  'oracle',
  'memory',
  'moving',
  'shapes',
  'rules',
  'route',
  'rollback',
]
  more = name == 'memory' ? allocations_dep : []
  program = executable('track-' + name, name + '.c', 'course.c', dependencies: [more, test_dep])
  test('track-' + name, program, suite: name == 'oracle' ? 'long' : [], timeout: 300)
endforeach

shift_sources = ['shift.c', 'course.c', '../native/game.c']
test(
  'track-shift',
  executable('track-shift', shift_sources, dependencies: [test_dep, chipmunk_dep, ode_dep]),
)

karts = meson.project_source_root() / '..' / 'shared' / 'data' / 'karts'
test(
  'track-karts',
  executable('track-karts', 'karts.c', 'course.c', c_args: f'-DKARTS="@karts@"', dependencies: test_dep),
  timeout: 300,
)

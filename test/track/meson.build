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
  'misses',
  'awkward',
  'stewards',
  'endless',
  'edits',
  'road',
]
  more = {'memory': allocations_dep, 'road': allocations_dep, 'edits': chipmunk_dep}.get(name, [])
  program = executable('track-' + name, name + '.c', 'course.c', dependencies: [more, test_dep])
  test('track-' + name, program, suite: name == 'oracle' ? 'long' : [], timeout: 300)
endforeach

shift_sources = ['shift.c', 'course.c', '../native/game.c']
test(
  'track-shift',
  executable('track-shift', shift_sources, dependencies: [test_dep, chipmunk_dep, ode_dep]),
)

test(
  'track-oracle-auto',
  executable('track-oracle-auto', 'oracle_auto.c', 'drive.c', 'course.c', dependencies: test_dep),
  suite: 'long',
  timeout: 300,
)

data = meson.project_source_root() / '..' / 'shared' / 'data'
foreach name : ['karts', 'circuits']
  folder = '-D@0@="@1@"'.format(name.to_upper(), data / name)
  sources = [name + '.c', 'course.c', 'drive.c']
  program = executable('track-' + name, sources, c_args: folder, dependencies: test_dep)
  test('track-' + name, program, timeout: 300)
endforeach

gate_test_dep = declare_dependency(
  link_with: static_library(
    'gate-support',
    'platform.c',
    'shot.c',
    '../../lib/geometry/convex.c',  # hidden in the library, and wanted to measure the flap
    dependencies: table_dep,
  ),
  dependencies: table_dep,
)
executable('soak', 'soak.c', dependencies: gate_test_dep)

foreach name : ['rules', 'cases', 'shape', 'carriers', 'steps', 'soak']
  test(
    'gate-' + name,
    executable('test-' + name, 'test_@0@.c'.format(name), dependencies: gate_test_dep),
    suite: name in ['steps', 'soak'] ? 'long' : [],
    timeout: 600,
  )
endforeach
test(
  'gate-space',
  executable(
    'test-space',
    'test_space.c',
    dependencies: [gate_test_dep, backends['chipmunk']['engine']],
  ),
)

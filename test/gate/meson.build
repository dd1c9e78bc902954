gate_test_dep = declare_dependency(
  link_with: static_library(
    'gate-support',
    'shot.c',
    'table.c',
    '../../lib/geometry/convex.c',  # hidden in the library, and wanted to measure the flap
    include_directories: private_include,
    dependencies: test_dep,
  ),
  include_directories: [private_include, include_directories('.')],
  dependencies: test_dep,
)
executable('soak', 'soak.c', dependencies: gate_test_dep)

foreach name : ['rules', 'cases', 'steps', 'soak']
  test(
    'gate-' + name,
    executable('test-' + name, 'test_@0@.c'.format(name), dependencies: gate_test_dep),
    timeout: 600,
  )
endforeach

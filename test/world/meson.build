suites = {'entities': [], 'events': [], 'sizes': [], 'snapshots': [], 'threads': threads_dep, 'memory': allocations_dep}
foreach name, more : suites
  program = executable('test-' + name, 'test_@0@.c'.format(name), 'busy.c', dependencies: [more, table_dep])
  test(name, program, timeout: 300)
endforeach

foreach name, sources : {'corners': 'test_corners.c', 'random-edits': ['test_random_edits.c', 'edits.c']}
  program = executable('test-' + name, sources, 'host.c', dependencies: [allocations_dep, table_dep])
  test(name, program, timeout: 300)
endforeach

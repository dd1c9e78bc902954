record_test_dep = declare_dependency(
  link_with: static_library('circuit', 'circuit.c', dependencies: test_dep),
  dependencies: [allocations_dep, table_dep, test_dep],
)

foreach name, more : {'recordings': []}
  program = executable('record-' + name, name + '.c', more, dependencies: record_test_dep)
  test('record-' + name, program, timeout: 300)
endforeach

record_test_dep = declare_dependency(
  link_with: static_library('circuit', 'circuit.c', dependencies: test_dep),
  dependencies: [allocations_dep, table_dep, test_dep],
)

foreach name, more : {'recordings': [], 'ghosts': [], 'platforms': chipmunk_dep}
  program = executable('record-' + name, name + '.c', dependencies: [record_test_dep, more])
  test('record-' + name, program, timeout: 300)
endforeach

if not is_variable('replay_dep')
  subdir_done()
endif

race_game = executable('race_game', 'race_game.c', dependencies: [backend_deps['ode'], ode_dep])
ghost_circuit = executable('ghost_circuit', 'ghost_circuit.c', dependencies: [waygate_dep, m_dep])

fuzz_dep = declare_dependency(
  sources: 'fuzz.c',
  include_directories: include_directories('../../lib'),
  compile_args: '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  dependencies: [replay_dep, m_dep],
)
program = executable('record-stored', 'stored.c', dependencies: [record_test_dep, fuzz_dep])
test('record-stored', program, timeout: 300)

if get_option('fuzz')
  executable('fuzz-stored', link_args: '-fsanitize=fuzzer', dependencies: fuzz_dep)
endif

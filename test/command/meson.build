built_backends = []
foreach name, _ : backend_deps
  built_backends += name
endforeach

foreach name : ['usage', 'run', 'score', 'reference']
  test(
    'command-' + name,
    find_program('python3'),
    args: ['-B', files('test_@0@.py'.format(name))],
    env: {'WAYGATE': waygate_exe.full_path(), 'WAYGATE_BACKENDS': ' '.join(built_backends)},
    depends: waygate_exe,
    timeout: 600,
  )
endforeach

if get_option('fuzz')
  executable(
    'fuzz-trajectory',
    'fuzz_trajectory.c',
    dependencies: [trajectory_dep, m_dep],
    link_args: '-fsanitize=fuzzer',
  )
endif

built_backends = []
foreach name, _ : backend_deps
  built_backends += name
endforeach

foreach name : ['usage', 'run', 'score', 'probe', 'race', 'reference', 'rally', 'replay', 'roads']
  test(
    'command-' + name,
    find_program('python3'),
    args: ['-B', files('test_@0@.py'.format(name))],
    env: {
      'WAYGATE': waygate_exe.full_path(),
      'WAYGATE_BACKENDS': ' '.join(built_backends),
      'GHOST_CIRCUIT': ghost_circuit.full_path(),
    },
    depends: [waygate_exe, ghost_circuit],
    timeout: 600,
  )
endforeach

test(
  'command-probe-page',
  find_program('test_probe_page.py'),
  env: {
    'WAYGATE': waygate_exe.full_path(),
    'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': meson.current_source_dir() / '../replay',
  },
  depends: waygate_exe,
  suite: 'plain',  # it tests the page, and `command-probe` its C
  timeout: 300,
)

later_exe = executable(
  'waygate-later-event',
  'later_event.c',
  objects: waygate_exe.extract_all_objects(recursive: false),
  dependencies: command_deps,
  link_args: [
    '-Wl,--wrap=wg_event_name,--wrap=wg_event_key_at',
    '-Wl,--wrap=wg_enable_event,--wrap=wg_poll_event,--wrap=wg_get_recording',
  ],
)
test(
  'command-events',
  find_program('python3'),
  args: ['-B', files('test_events.py')],
  env: {'WAYGATE': later_exe.full_path()},
  depends: later_exe,
  timeout: 600,
)

if get_option('fuzz')
  executable(
    'fuzz-trajectory',
    'fuzz_trajectory.c',
    dependencies: [trajectory_dep, m_dep],
    link_args: '-fsanitize=fuzzer',
  )
endif

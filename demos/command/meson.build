autopilot_dep = declare_dependency(
  link_with: static_library(
    'autopilot',
    'autopilot.c',
    'autopilot_read.c',
    'autopilot_target.c',
    dependencies: [waygate_dep, cglm_dep, jansson_dep, m_dep],
  ),
  include_directories: include_directories('.'),
  dependencies: waygate_dep,
)

csv_dep = cc.find_library('csv', has_headers: 'csv.h')

if host_machine.system() == 'windows'
  subdir('windows')
else
  system_sources = files('system_posix.c')
endif

trajectory_dep = declare_dependency(
  link_with: static_library(
    'trajectory',
    'cell.c',
    'header.c',
    'layout.c',
    'trajectory.c',
    include_directories: public_include,
    dependencies: [csv_dep, m_dep, utf8proc_dep],
  ),
  include_directories: [include_directories('.'), public_include],
)

command_deps = [
  all_backends,
  autopilot_dep,
  jansson_dep,
  m_dep,
  native_dep,
  replay_dep,
  threads_dep,
  trajectory_dep,
  utf8proc_dep,
]

subdir('probe')

waygate_exe = executable(
  'waygate',
  'check.c',
  'console.c',
  'controllers.c',
  'event_text.c',
  'expect.c',
  'import.c',
  'import_scene.c',
  'load.c',
  'main.c',
  'options.c',
  'output.c',
  'patrol.c',
  'playback.c',
  'report.c',
  'run.c',
  'score.c',
  'simulation.c',
  'summary.c',
  'trace.c',
  probe_page,
  probe_sources,
  system_sources,
  c_args: backend_flags,
  dependencies: command_deps,
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)
install_man('waygate.1')

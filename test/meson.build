# For a Check suite: main(), the list of backends, and small helpers.
test_dep = declare_dependency(
  link_with: static_library(
    'support',
    'support/main.c',
    'support/support.c',
    c_args: backend_flags,
    dependencies: [check_dep, waygate_dep, all_backends],
  ),
  compile_args: '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  include_directories: include_directories('support'),
  dependencies: [check_dep, m_dep, waygate_dep, all_backends],
)

subdir('world')
subdir('gate')
subdir('track')
subdir('scene')
subdir('backends')
subdir('attach')
subdir('bench')
if build_demos
  subdir('command')
  subdir('replay')
  subdir('games')
endif
subdir('package')

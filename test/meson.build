check_dep = dependency('check')

backend_flags = []
all_backends = []
foreach name, dep : backend_deps
  backend_flags += '-DHAVE_' + name.to_upper()
  all_backends += dep
endforeach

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
subdir('command')
subdir('replay')
subdir('games')
subdir('package')

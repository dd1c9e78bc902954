allocations_lib = static_library('allocations', 'allocations.c', include_directories: public_include)

# For a Check suite: main(), the list of backends, and small helpers.
test_dep = declare_dependency(
  link_with: static_library(
    'support',
    'backends.c',
    'main.c',
    'support.c',
    c_args: backend_flags,
    link_with: allocations_lib,
    dependencies: [check_dep, waygate_dep, all_backends],
  ),
  compile_args: '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  include_directories: include_directories('.'),
  dependencies: [check_dep, m_dep, waygate_dep, all_backends],
)

# A table to put gates and balls on, and the library's private headers.
table_dep = declare_dependency(
  link_with: static_library('table', 'table.c', dependencies: test_dep),
  include_directories: private_include,
  dependencies: test_dep,
)

# The counting allocator and the static libraries, whose hidden functions can be called too.
static_libs = []
foreach lib : [waygate_lib, backend_libs['chipmunk'], backend_libs['ode']]
  static_libs += library_kind == 'both_libraries' ? lib.get_static_lib() : lib
endforeach
allocations_dep = declare_dependency(
  link_with: allocations_lib,
  link_whole: static_libs,
  include_directories: [public_include, include_directories('.')],
  dependencies: [chipmunk_dep, m_dep, ode_dep, threads_dep],
)

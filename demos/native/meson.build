native_dep = declare_dependency(
  link_with: static_library(
    'native',
    'chipmunk.c',
    'native.c',
    'ode.c',
    dependencies: [backend_deps['chipmunk'], backend_deps['ode'], chipmunk_dep, ode_dep, m_dep, threads_dep],
  ),
  include_directories: include_directories('.'),
  dependencies: waygate_dep,
)

autopilot_dep = declare_dependency(
  link_with: static_library(
    'autopilot',
    'autopilot.c',
    'autopilot_read.c',
    dependencies: [waygate_dep, cglm_dep, jansson_dep, m_dep],
  ),
  include_directories: include_directories('.'),
  dependencies: waygate_dep,
)

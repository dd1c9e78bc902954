private_include = include_directories('.')

core_sources = []
foreach part : ['rules', 'geometry', 'world', 'gate', 'step', 'track', 'draw', 'scene']
  subdir(part)
endforeach

waygate_lib = both_libraries(
  'waygate',
  core_sources,
  include_directories: [public_include, private_include],
  dependencies: [m_dep, cglm_dep, jansson_dep],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
waygate_dep = declare_dependency(link_with: waygate_lib, include_directories: public_include)

subdir('backends')

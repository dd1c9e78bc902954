private_include = include_directories('.')

exports = files('exports.map')
exports_args = cc.get_supported_link_arguments(
  '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
)

# Every library is built both ways. This chooses which of them programs in this build link.
link_statically = get_option('default_library') == 'static'

core_sources = []
foreach part : ['base', 'geometry', 'rules', 'store', 'body', 'gate', 'track', 'step', 'world', 'draw', 'scene']
  subdir(part)
endforeach

waygate_lib = both_libraries(
  'waygate',
  core_sources,
  include_directories: [public_include, private_include],
  dependencies: [m_dep, cglm_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: exports_args,
  link_depends: exports,
  version: meson.project_version(),
  install: true,
)
waygate_dep = declare_dependency(
  link_with: link_statically ? waygate_lib.get_static_lib() : waygate_lib,
  include_directories: public_include,
)
meson.override_dependency('waygate', waygate_dep)

subdir('backends')
subdir('scene/schema')
subdir('install')

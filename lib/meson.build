private_include = include_directories('.')

# Libraries are built both ways, and default_library chooses which of them programs here link. But
# a DLL's objects differ from an archive's, and Emscripten has only archives: there it is one way.
library_kind = 'both_libraries'
exports = files('exports.map')
exports_args = cc.get_supported_link_arguments(
  '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
)
library_options = {'gnu_symbol_visibility': 'inlineshidden', 'install': true}
if host_machine.system() == 'emscripten' or (
  host_machine.system() == 'windows' and get_option('default_library') == 'static'
)
  library_kind = 'static_library'
elif host_machine.system() == 'windows'
  library_kind = 'shared_library'
  library_options += {
    'version': meson.project_version(),
    'c_args': '-DWG_BUILDING_DLL',
    'cpp_args': '-DWG_BUILDING_DLL',
  }
else
  library_options += {
    'version': meson.project_version(),
    'link_args': cc.get_supported_link_arguments(
      '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
    ),
    'link_depends': files('exports.map'),
  }
endif
link_statically = library_kind == 'both_libraries' and get_option('default_library') == 'static'

core_sources = []
foreach part : ['base', 'geometry', 'rules', 'store', 'body', 'gate', 'track', 'step', 'world', 'draw', 'road', 'scene', 'record', 'ghost']
  subdir(part)
endforeach

waygate_lib = build_target(
  'waygate',
  core_sources,
  include_directories: [public_include, private_include],
  dependencies: [m_dep, cglm_dep],
  target_type: library_kind,
  kwargs: library_options,
)
waygate_dep = declare_dependency(
  link_with: link_statically ? waygate_lib.get_static_lib() : waygate_lib,
  include_directories: public_include,
)
meson.override_dependency('waygate', waygate_dep)

subdir('backends')
subdir('scene/schema')
subdir('install')

# A backend's folder adds an entry to `backends` if its engine is there:
#   title         the engine's name in prose
#   sources       the adapter
#   engine        the dependencies that the adapter is built with
#   game_links    optional: the engine itself, if games call it too because they attach to it
#   static_links  what else a static link needs; by default the engine and libstdc++
backends = {}
backend_names = ['chipmunk', 'ode', 'box2d', 'bullet']
foreach name : backend_names
  subdir(name)
endforeach
subdir('attach')

backend_libs = {}
backend_deps = {}  # by name: the adapter and the core, without the engine's headers
all_backends = []  # the same, as a list
backend_flags = []  # -DHAVE_BOX2D and so on

foreach name, backend : backends
  lib = build_target(
    'waygate-' + name,
    backend['sources'],
    dependencies: [waygate_dep, m_dep, backend['engine']],
    target_type: library_kind,
    kwargs: library_options,
  )
  dep = declare_dependency(
    link_with: link_statically ? lib.get_static_lib() : lib,
    dependencies: waygate_dep,
  )
  # As with pkg-config, a game gets the engine too if it can attach to it.
  meson.override_dependency(
    'waygate-' + name,
    declare_dependency(dependencies: [dep, 'game_links' in backend ? [backend['engine'], m_dep] : []]),
  )

  backend_libs += {name: lib}
  backend_deps += {name: dep}
  all_backends += dep
  backend_flags += '-DHAVE_' + name.to_upper()
endforeach

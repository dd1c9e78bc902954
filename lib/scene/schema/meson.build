# A cross build that cannot run its own programs leaves the file out. `waygate schema` prints it.
if meson.can_run_host_binaries()
  scene_schema = custom_target(
    'scene.schema.json',
    output: 'scene.schema.json',
    command: executable('print-schema', 'print.c', dependencies: waygate_dep),
    capture: true,
    install: true,
    install_dir: get_option('datadir') / 'waygate',
  )
endif

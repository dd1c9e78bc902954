# Headers, and the files by which pkg-config and CMake find the libraries.

unbuilt = []
foreach name : backend_names
  unbuilt += name in backends ? [] : name + '.h'
endforeach
install_subdir(
  '../../include/waygate',
  install_dir: get_option('includedir'),
  exclude_files: unbuilt,
)

# Flags are spelt out: given the targets, Meson would make a game need cglm, and hide the engine.
pkgconfig = import('pkgconfig')
pkgconfig.generate(
  name: 'waygate',
  description: 'A one-way gate and a waypoint track for physics-driven games',
  libraries: ['-L${libdir}', '-lwaygate'],
  libraries_private: '-lm',
)

cmake_backends = []
foreach name, backend : backends
  # A game gets the flags of the very copy of the engine that waygate was built with. Requiring the
  # engine's package instead would give it whichever copy its own search finds first.
  game_flags = {'cflags': [], 'libs': []}
  if 'game_links' in backend
    game_flags += {'libs': ['-l' + name]}
    if backend['game_links'].type_name() == 'pkgconfig'
      package = backend['game_links'].get_variable(pkgconfig: 'pcfiledir') / name + '.pc'
      foreach kind : game_flags.keys()
        query = run_command(find_program('pkg-config'), '--' + kind, package, check: true)
        game_flags += {kind: query.stdout().split()}
      endforeach
    endif
    game_flags += {'libs': game_flags['libs'] + '-lm'}
  endif

  pkgconfig.generate(
    name: 'waygate-' + name,
    description: 'The @0@ backend of waygate'.format(backend['title']),
    libraries: ['-L${libdir}', '-lwaygate-' + name, game_flags['libs']],
    extra_cflags: game_flags['cflags'],
    libraries_private: backend.get('static_links', [backend['engine'], '-lstdc++']),
    requires: 'waygate = ' + meson.project_version(),
  )
  cmake_backends += '_waygate_import(@0@ waygate-@0@ "@1@" waygate::waygate @2@)'.format(
    name,
    ';'.join(game_flags['cflags']),
    ' '.join(game_flags['libs']),
  )
endforeach

foreach file : ['waygate-config.cmake', 'waygate-config-version.cmake']
  configure_file(
    input: file + '.in',
    output: file,
    format: 'cmake@',
    configuration: {
      'BACKENDS': '\n'.join(cmake_backends),
      'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
      'LIBDIR': get_option('prefix') / get_option('libdir'),
      'POINTER_SIZE': cc.sizeof('void *'),
      'VERSION': meson.project_version(),
    },
    install_dir: get_option('libdir') / 'cmake' / 'waygate',
  )
endforeach

# Headers, and the files by which pkg-config and CMake find the libraries.

headers = [
  'backend',
  'base',
  'components',
  'draw',
  'entity',
  'events',
  'gate',
  'motion',
  'rules',
  'scene',
  'snapshot',
  'track',
  'waygate',
  'world',
]
headers += backends.keys()
foreach header : headers
  install_headers('../../include/waygate' / header + '.h', subdir: 'waygate')
endforeach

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
  game_links = backend.get('game_links', [])
  pkgconfig.generate(
    name: 'waygate-' + name,
    description: 'The @0@ backend of waygate'.format(backend['title']),
    libraries: ['-L${libdir}', '-lwaygate-' + name, game_links],
    libraries_private: backend.get('static_links', [backend['engine'], '-lstdc++']),
    requires: 'waygate = ' + meson.project_version(),
  )
  cmake_backends += '_waygate_import(@0@ waygate-@0@ waygate::waygate @1@)'.format(
    name,
    ' '.join(game_links),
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

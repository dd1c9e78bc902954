test('plane', executable('plane', 'test_plane.c', dependencies: test_dep), suite: 'adapters')

# The header adapters, on the attach suite, the soak, and tests of what is particular to each.
foreach name, file : {
  'box2d': 'box2d.cpp',
  'box2d3': 'box2d3.c',
  'bullet-float': 'bullet.cpp',
  'bullet-double': 'bullet.cpp',
}
  if not header_engines[name].found()
    skip = ['-c', 'echo Meson found no @0@; exit 77'.format(name)]
    test('attach-' + name, find_program('sh'), args: skip, suite: 'adapters')
    continue
  endif
  host = declare_dependency(
    link_whole: static_library(
      'host-' + name,
      'host_' + file,
      name == 'box2d3' ? 'host_box2d3_mover.c' : [],
      include_directories: host_include,
      dependencies: [waygate_dep, header_engines[name]],
    ),
    dependencies: header_engines[name],
  )
  hosts += {name: host}
  suite = executable('attach-' + name, dependencies: [host, attach_suite_dep])
  # The sanitizers see the same adapter in Bullet's float build.
  suites = name == 'bullet-double' ? ['adapters', 'long'] : ['adapters']
  test('attach-' + name, suite, suite: suites, timeout: 300)
  soak = executable('soak-' + name, dependencies: [host, attach_soak_dep])
  test('attach-soak-' + name, soak, args: '3000', suite: 'adapters', timeout: 300)
  foreach behaviour, seed : named_shots.get(name, {})
    test(behaviour, soak, args: ['1', seed], suite: 'adapters')
  endforeach
  particular = executable('only-' + name, file, dependencies: [host, game_dep])
  test('attach-only-' + name, particular, suite: 'adapters')
endforeach

# Another build of an engine is refused. Only one is installed, so these differ on our side.
if 'chipmunk' in backends and 'ode' in backends
  doubles = [
    cc.get_define('CP_USE_DOUBLES', prefix: '#include <chipmunk/chipmunk.h>', dependencies: chipmunk_dep) == '1',
    cc.has_header_symbol('ode/ode.h', 'dDOUBLE', dependencies: ode_dep),
  ]
  if doubles == [true, true]
    other_precision = executable(
      'other-precision',
      ['other_precision.c', '../../lib/backends/chipmunk/builds.c', '../../lib/backends/ode/builds.c'],
      link_with: [backend_libs['chipmunk'].get_static_lib(), backend_libs['ode'].get_static_lib()],
      c_args: ['-DCP_USE_DOUBLES=0', '-DdIDESINGLE'],
      dependencies: [test_dep, backends['chipmunk']['engine'], backends['ode']['engine']],
    )
    test('other-precision', other_precision, suite: 'adapters')
  endif
endif

if host_machine.system() == 'linux'
  if 'ode' in backends and not cc.has_function('dWorldSetQuickStepDynamicIterationParameters', dependencies: ode_dep)
    test('other-ode', executable('other-ode', 'other_ode.c', dependencies: test_dep), suite: 'adapters')
  endif
  if header_engines['bullet-float'].found()
    other_bullet = executable(
      'other-bullet',
      'other_bullet.cpp',
      dependencies: [backend_deps['bullet'], header_engines['bullet-float']],
    )
    test(
      'other-bullet',
      find_program('../package/prints.sh'),
      args: ['links its float build', '--', other_bullet],
      suite: 'adapters',
    )
  endif
endif

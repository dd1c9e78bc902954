# outside.sh is not run from here, because it builds waygate anew. `./dev outside` runs it.

prints = find_program('prints.sh')
include_dir = meson.project_source_root() / 'include'

owned_gate = executable(
  'owned_gate',
  '../../demos/examples/owned_gate.c',
  dependencies: backend_deps['chipmunk'],
)
test('example-owned_gate', prints, args: ['pinballGate.passed', 'rests at z = -0.4', '--', owned_gate])

headers_compile = find_program('headers.sh')
test('headers-c', headers_compile, args: [include_dir, cc.cmd_array(), '-xc', '-std=c11'])
if add_languages('cpp', native: false, required: false)
  cxx = meson.get_compiler('cpp').cmd_array()
  test('headers-c++', headers_compile, args: [include_dir, cxx, '-xc++', '-std=c++11'])
endif

if host_machine.system() == 'linux'
  libraries = []
  foreach name, lib : backend_libs + {'core': waygate_lib}
    libraries += [lib.get_shared_lib(), lib.get_static_lib()]
  endforeach
  # Sanitizers bring symbols and libraries of their own.
  test(
    'libraries',
    find_program('libraries.py'),
    args: [include_dir / 'waygate', owned_gate, libraries],
    suite: 'plain',
  )
  test(
    'layers',
    find_program('layers.py'),
    args: [meson.project_source_root(), waygate_lib.get_static_lib()],
    suite: 'plain',
  )
  test('layers-refuses', find_program('layers_refuses.sh'), args: cc.cmd_array(), suite: 'plain')
endif

if build_demos
  on_each_backend = []
  foreach name, dep : backend_deps
    on_each_backend += name + ': pinballGate.passed'
  endforeach

  up_and_down = ['stands on the ledge', 'stands below']
  foreach name, texts : {
    'rules_only': ['shuts with the ball at z = -0.5', 'reached 45% of the way'],
    'pinball_gate': ['pinballGate.passed', 'rests on the gate'],
    'ship_track': ['wingman.waypoint.reached', 'wingman.track.completed'],
    'attach_chipmunk': up_and_down,
    'attach_ode': up_and_down,
    'attach_box2d': up_and_down,
    'attach_box2d3': up_and_down,
    'attach_box2d3_mover': up_and_down,
    'attach_bullet': up_and_down,
    'platformer': ['jump: stands on High', 'ride: stands on Lift', 'again: stands on Middle'],
    'netcode': ['Ann finished', 'Bob finished', 'and has the server'],
    'every_backend': on_each_backend,
    'own_backend': ['pinballGate.passed'],
  }
    scene = name == 'every_backend' ? files('../../demos/scenes/pinball.json') : []
    if name in examples
      test('example-' + name, prints, args: [texts, '--', examples[name], scene])
    endif
  endforeach
endif

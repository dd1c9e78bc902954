# It links no engine, so that none can clash with the one that it loads.
conformance = executable(
  'conformance',
  ['fixture.c', 'gate.c', 'main.c', 'ranges.c', 'solid.c', 'table.c', 'world.c'],
  include_directories: include_directories('../support'),
  dependencies: [check_dep, m_dep, waygate_dep, cc.find_library('dl', required: false)],
  export_dynamic: true,
)

foreach name, lib : backend_libs
  test(
    'conformance-' + name,
    conformance,
    args: [lib.get_shared_lib(), 'wg_@0@_backend'.format(name)],
    suite: 'backends',
    timeout: 600,
  )
endforeach

example_backend = shared_module(
  'own-backend',
  '../../demos/examples/own_backend.c',
  dependencies: [m_dep, waygate_dep],
)
test(
  'conformance-example',
  conformance,
  args: [example_backend, 'own_backend'],
  env: {'CK_EXCLUDE_TAGS': 'spin shapes solid'},
  suite: 'backends',
  timeout: 600,
)

test(
  'ode-collide',
  executable('ode-collide', 'ode_collide.c', dependencies: [test_dep, ode_dep]),
  suite: 'backends',
)

test('backend-swap', executable('swap', 'swap.c', dependencies: test_dep), suite: 'backends')

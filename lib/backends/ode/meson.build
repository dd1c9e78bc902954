ode_dep = dependency('ode', required: get_option('ode'), include_type: 'system')

if ode_dep.found()
  ode_meshes = cc.has_function('dGeomTriMeshGetTriangle', dependencies: ode_dep)  # ODE may be built without
  ode_features = declare_dependency(compile_args: ode_meshes ? '-DWG_ODE_MESHES' : [])
  backends += {
    'ode': {
      'title': 'ODE',
      'sources': files(
        'attach.c',
        'builds.c',
        'collide.c',
        'flaps.c',
        'geoms.c',
        'leaving.c',
        'objects.c',
        'ode.c',
        'one_way.c',
        'private.c',
      ),
      'engine': [ode_dep, ode_features, threads_dep],
      'game_links': ode_dep,
      'static_links': ['-lccd', '-lstdc++', '-pthread'],  # ode.pc leaves out libccd
    },
  }
endif

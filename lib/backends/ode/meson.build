ode_dep = dependency('ode', required: get_option('ode'), include_type: 'system')

if ode_dep.found()
  backends += {
    'ode': {
      'title': 'ODE',
      'sources': files('attach.c', 'builds.c', 'collide.c', 'objects.c', 'ode.c'),
      'engine': [ode_dep, threads_dep],
      'game_links': ode_dep,
      'static_links': ['-lccd', '-lstdc++', '-pthread'],  # ode.pc leaves out libccd
    },
  }
endif

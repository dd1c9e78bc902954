ode_dep = dependency('ode', include_type: 'system')

if fs.exists('attach.c')
  backends += {
    'ode': {
      'title': 'ODE',
      'sources': files('attach.c', 'ode.c'),
      'engine': [ode_dep, threads_dep],
    },
  }
endif

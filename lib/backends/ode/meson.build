ode_dep = dependency('ode', include_type: 'system')

backends += {
  'ode': {
    'title': 'ODE',
    'sources': files('attach.c', 'collide.c', 'ode.c'),
    'engine': [ode_dep, threads_dep],
    'game_links': ['-lode', '-lm'],
    'static_links': ['-lccd', '-lstdc++', '-pthread'],  # ode.pc leaves out libccd
  },
}

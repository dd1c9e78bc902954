example_deps = {
  'rules_only': waygate_dep,
  'attach_chipmunk': [backend_deps['chipmunk'], chipmunk_dep, m_dep],
  'attach_ode': [backend_deps['ode'], ode_dep],
  'pinball_gate': [backend_deps['chipmunk'], chipmunk_dep, m_dep],
  'ship_track': [backend_deps['ode'], ode_dep],
  'platformer': [backend_deps['chipmunk'], chipmunk_dep, m_dep],
  'netcode': [backend_deps['ode'], ode_dep],
  'every_backend': all_backends,
  'own_backend': [waygate_dep, m_dep],
}

examples = {}
foreach name, deps : example_deps
  examples += {name: executable(name, name + '.c', c_args: backend_flags, dependencies: deps)}
endforeach

foreach name, engine : {
  'attach_box2d.cpp': 'box2d',
  'attach_box2d3.c': 'box2d3',
  'attach_box2d3_mover.c': 'box2d3',
  'attach_bullet.cpp': 'bullet-float',
}
  # The mover's own calls changed after Box2D 3.1.0.
  too_old = name.contains('mover') and header_engines[engine].version() == '3.1.0'
  if header_engines[engine].found() and not too_old
    stem = name.split('.')[0]
    deps = [waygate_dep, m_dep, header_engines[engine]]
    examples += {stem: executable(stem, name, dependencies: deps)}
  endif
endforeach

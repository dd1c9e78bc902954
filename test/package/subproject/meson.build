project('game', 'c')

executable('owned_gate', 'owned_gate.c', dependencies: dependency('waygate-chipmunk'))
executable('attach_chipmunk', 'attach_chipmunk.c', dependencies: dependency('waygate-chipmunk'))
executable('attach_ode', 'attach_ode.c', dependencies: dependency('waygate-ode'))

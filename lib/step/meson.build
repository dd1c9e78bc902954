core_sources += files(
  'energy.c',
  'flatness.c',
  'guard.c',
  'impulses.c',
  'joints.c',
  'lookahead.c',
  'neighbours.c',
  'order.c',
  'pairs.c',
  'stepper.c',
  'substeps.c',
)

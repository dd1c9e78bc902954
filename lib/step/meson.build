core_sources += files(
  'energy.c',
  'flatness.c',
  'guard.c',
  'impulses.c',
  'joints.c',
  'lookahead.c',
  'order.c',
  'stepper.c',
  'substeps.c',
)

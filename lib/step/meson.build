core_sources += files(
  'energy.c',
  'flatness.c',
  'guard.c',
  'impulses.c',
  'lookahead.c',
  'stepper.c',
  'substeps.c',
)

core_sources += files(
  'energy.c',
  'guard.c',
  'lookahead.c',
  'stepper.c',
  'substeps.c',
)

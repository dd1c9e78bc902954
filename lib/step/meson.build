core_sources += files(
  'energy.c',
  'frame.c',
  'guard.c',
  'lookahead.c',
  'substeps.c',
)

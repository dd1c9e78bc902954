core_sources += files(
  'contact_list.c',
  'energy.c',
  'guard.c',
  'impulses.c',
  'lookahead.c',
  'neighbours.c',
  'planar_warnings.c',
  'seams.c',
  'stepper.c',
  'substeps.c',
)

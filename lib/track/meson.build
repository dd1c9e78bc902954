core_sources += files(
  'advance.c',
  'check.c',
  'look.c',
  'progress.c',
  'race.c',
  'racer.c',
  'respawn.c',
  'splits.c',
  'tables.c',
)

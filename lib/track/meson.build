core_sources += files(
  '../rules/waypoint.c',
  'advance.c',
  'check.c',
  'look.c',
  'progress.c',
  'race.c',
  'racer.c',
  'respawn.c',
  'splits.c',
)

core_sources += files(
  'gate.c',
  'waypoint.c',
)

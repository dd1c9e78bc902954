core_sources += files(
  'gate.c',
  'outline.c',
  'waypoint.c',
)

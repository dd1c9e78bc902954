core_sources += files(
  'body.c',
  'draw.c',
  'gate.c',
  'pen.c',
  'waypoint.c',
)

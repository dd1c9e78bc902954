core_sources += files(
  'bodies.c',
  'body.c',
  'fixed.c',
  'mesh.c',
  'movers.c',
  'pose.c',
  'shift.c',
  'snapshot.c',
  'tables.c',
  'wall.c',
)

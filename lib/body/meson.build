core_sources += files(
  'bodies.c',
  'body.c',
  'mesh.c',
  'pose.c',
  'tables.c',
  'wall.c',
)

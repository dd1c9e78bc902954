core_sources += files(
  'blockage.c',
  'build.c',
  'centre_line.c',
  'crossing.c',
  'opening.c',
  'order.c',
  'placement.c',
  'probe.c',
  'shortest_lap.c',
  'survey.c',
)

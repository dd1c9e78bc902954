core_sources += files(
  'approach.c',
  'convex.c',
  'tree.c',
)

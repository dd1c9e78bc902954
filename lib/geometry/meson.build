core_sources += files(
  'convex.c',
  'tree.c',
)

core_sources += files(
  'approach.c',
  'convex.c',
  'live_tree.c',
  'tree.c',
)

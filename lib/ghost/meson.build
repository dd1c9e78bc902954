core_sources += files(
  'format.c',
  'ghost.c',
  'keeper.c',
  'layout.c',
)

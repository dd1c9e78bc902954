core_sources += files(
  'flap.c',
  'gate.c',
  'gates.c',
  'latch.c',
  'strips.c',
  'table.c',
  'watch.c',
)

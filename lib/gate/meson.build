core_sources += files(
  'flap.c',
  'gate.c',
  'latch.c',
  'strips.c',
  'watch.c',
)

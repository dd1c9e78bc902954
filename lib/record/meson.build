core_sources += files(
  'envelope.c',
  'format.c',
  'guests.c',
  'models.c',
  'movers.c',
  'parts.c',
  'read.c',
  'recorder.c',
  'save.c',
  'tape.c',
)

core_sources += files(
  'entities.c',
  'event_types.c',
  'events.c',
  'fields.c',
  'store.c',
  'stream.c',
  'tags.c',
  'warnings.c',
)

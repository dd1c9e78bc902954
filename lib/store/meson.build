core_sources += files(
  'entities.c',
  'event_types.c',
  'events.c',
  'fields.c',
  'store.c',
  'tags.c',
  'warnings.c',
)

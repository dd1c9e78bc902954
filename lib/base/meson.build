core_sources += files(
  'c_locale.c',
  'error.c',
  'file.c',
  'json.c',
  'list.c',
  'memory.c',
  'scan.c',
  'sized.c',
  'text.c',
  'utf8.c',
  'writer.c',
)

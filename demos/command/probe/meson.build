probe_sources = files(
  'census.c',
  'heat_map.c',
  'level.c',
  'page.c',
  'probe.c',
  'shot.c',
  'solids.c',
  'still.c',
  'verdict.c',
  'verdict_text.c',
)

probe_page = custom_target(
  input: 'page/page.html',
  output: 'probe_page.h',
  depfile: 'probe_page.d',
  command: embed_page,
)

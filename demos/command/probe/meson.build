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
  'probe-page',
  input: files('page/page.html', 'page/page.css', 'page/main.js'),
  output: 'probe_page.h',
  command: [find_program('../../replay/embed.py'), '@OUTPUT@', '@INPUT@'],
)

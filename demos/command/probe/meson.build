probe_sources = files(
  'heat_map.c',
  'level.c',
  'page.c',
  'probe.c',
  'shot.c',
  'shot_totals.c',
  'solids.c',
  'still.c',
  'table_page.c',
  'table_still.c',
  'track_map.c',
  'track_page.c',
  'track_still.c',
  'track_text.c',
  'track_verdict.c',
  'verdict.c',
  'verdict_text.c',
)

probe_page = custom_target(
  input: 'page/page.html',
  output: 'probe_page.h',
  depfile: 'probe_page.d',
  command: embed_page,
)

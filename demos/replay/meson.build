embed_page = [
  find_program('embed.py'),
  find_program('esbuild', native: true),
  '@OUTPUT@',
  '@DEPFILE@',
  '@INPUT@',
]
replay_page = custom_target(input: 'page/page.html', output: 'page.h', depfile: 'page.d', command: embed_page)

replay_dep = declare_dependency(
  link_with: static_library(
    'replay',
    'caption.c',
    'escape.c',
    'html.c',
    'labels.c',
    'models.c',
    'path.c',
    'replay.c',
    'routes.c',
    'svg.c',
    'timing_sheet.c',
    'view.c',
    replay_page,
    include_directories: public_include,
    dependencies: [m_dep, utf8proc_dep],
  ),
  include_directories: include_directories('.'),
  dependencies: waygate_dep,
)

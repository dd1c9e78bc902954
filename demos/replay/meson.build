# Each module comes after those that it imports.
replay_page = custom_target(
  'replay-page',
  input: files(
    'page/page.html',
    'page/page.css',
    'page/vector.js',
    'page/run.js',
    'page/race.js',
    'page/camera.js',
    'page/brush.js',
    'page/picture.js',
    'page/panels.js',
    'page/stage.js',
    'page/main.js',
  ),
  output: 'page.h',
  command: [find_program('embed.py'), '@OUTPUT@', '@INPUT@'],
)

replay_dep = declare_dependency(
  link_with: static_library(
    'replay',
    'caption.c',
    'figures.c',
    'html.c',
    'path.c',
    'replay.c',
    'svg.c',
    'text.c',
    'view.c',
    replay_page,
    include_directories: public_include,
    dependencies: [m_dep, utf8proc_dep],
  ),
  include_directories: include_directories('.'),
  dependencies: waygate_dep,
)

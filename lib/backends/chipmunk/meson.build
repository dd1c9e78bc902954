# Chipmunk2D has no pkg-config file.
chipmunk_dep = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h')

backends += {
  'chipmunk': {
    'title': 'Chipmunk2D',
    'sources': files('attach.c', 'chipmunk.c'),
    'engine': [chipmunk_dep],
    'game_links': ['-lchipmunk', '-lm'],
    'static_links': [],
  },
}

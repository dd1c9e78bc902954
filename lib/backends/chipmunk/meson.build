# Chipmunk2D installs no pkg-config file, but a game may write one for its own copy.
chipmunk_dep = dependency(
  'chipmunk',
  required: get_option('chipmunk').disabled() ? get_option('chipmunk') : false,
  include_type: 'system',
)
if not chipmunk_dep.found()
  chipmunk_dep = cc.find_library(
    'chipmunk',
    has_headers: 'chipmunk/chipmunk.h',
    required: get_option('chipmunk'),
  )
endif

if chipmunk_dep.found()
  backends += {
    'chipmunk': {
      'title': 'Chipmunk2D',
      'sources': files(
        'attach.c',
        'builds.c',
        'chipmunk.c',
        'flaps.c',
        'objects.c',
        'one_way.c',
        'sieve.c',
        'steps.c',
      ),
      'engine': [chipmunk_dep],
      'game_links': chipmunk_dep,
      'static_links': [],
    },
  }
endif

# 2.0.22 has all of the geometry and rectangle calls that the games draw with.
sdl2_dep = dependency(
  'sdl2',
  version: '>=2.0.22',
  required: get_option('games'),
  include_type: 'system',
)
if not sdl2_dep.found()
  subdir_done()
endif

common_needs = [sdl2_dep, waygate_dep, cglm_dep, m_dep]
common_dep = declare_dependency(
  link_with: static_library(
    'games-common',
    'common/app.c',
    'common/camera.c',
    'common/event_log.c',
    'common/font.c',
    'common/launch.c',
    'common/paint.c',
    dependencies: common_needs,
  ),
  include_directories: include_directories('common'),
  dependencies: common_needs,
)

games = {
  'pinball': {
    'sources': files('pinball/pinball.c', 'pinball/self_play.c', 'pinball/table.c', 'pinball/view.c'),
    'needs': [common_dep, backend_deps['chipmunk'], chipmunk_dep],
  },
  'race': {
    'sources': files(
      'race/course.c',
      'race/flight.c',
      'race/ghost.c',
      'race/hud.c',
      'race/race.c',
      'race/scene.c',
      'race/self_play.c',
      'race/sky.c',
    ),
    'needs': [common_dep, backend_deps['ode'], autopilot_dep],
  },
}

# Each game is a library too, so that tests can play it.
game_deps = {}
game_programs = {}
foreach name, game : games
  game_dep = declare_dependency(
    link_with: static_library('game-' + name, game['sources'], dependencies: game['needs']),
    include_directories: include_directories(name),
    dependencies: game['needs'],
  )
  game_deps += {name: game_dep}
  game_programs += {name: executable(name, name / 'main.c', dependencies: game_dep)}
endforeach

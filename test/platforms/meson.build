# One-way platforms on a game's own shapes, on every host: the level benchmark.
level_dep = declare_dependency(
  link_whole: static_library(
    'level',
    [
      'level/costs.c',
      'level/crowd.c',
      'level/level.c',
      'level/main.c',
      'level/stage.c',
      'level/trials.c',
    ],
    include_directories: host_include,
    dependencies: waygate_dep,
  ),
  include_directories: host_include,
  dependencies: [m_dep, waygate_dep],
)

foreach name, host : hosts
  level = executable('level-' + name, dependencies: [host, level_dep])
endforeach

level_soak_dep = declare_dependency(
  link_whole: static_library(
    'level-soak',
    ['soak/judge.c', 'soak/level.c', 'soak/main.c'],
    include_directories: host_include,
    dependencies: waygate_dep,
  ),
  dependencies: [m_dep, waygate_dep],
)
# Levels that each need one special case, by host and seed.
named_levels = {
  'chipmunk': {'a-paused-body-does-not-turn': '273'},
  'box2d3': {
    'a-ball-over-the-top-end-of-a-slope-is-held': '1396',
    'a-body-that-a-contact-bears-is-held-as-it-grows': '4902',
  },
  'bullet-float': {
    'a-contact-missed-in-one-order-is-no-veto': '200',
    'a-contact-missed-on-a-lift-is-no-veto': '550',
  },
}
foreach name, host : hosts
  soak = executable('level-soak-' + name, dependencies: [host, level_soak_dep])
  test('level-soak-' + name, soak, args: '1000', suite: 'attach', timeout: 300)
  foreach behaviour, seed : named_levels.get(name, {})
    test(behaviour, soak, args: ['1', seed], suite: 'attach')
  endforeach
endforeach

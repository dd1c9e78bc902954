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
foreach name, host : hosts
  soak = executable('level-soak-' + name, dependencies: [host, level_soak_dep])
  test('level-soak-' + name, soak, args: '1000', suite: 'attach', timeout: 300)
endforeach

# Each program is one of these and one host (host.h). They link no engine themselves.
host_include = include_directories('.', 'suite', '../support')

game_dep = declare_dependency(
  link_whole: static_library(
    'attach-game',
    ['suite/game.c', '../support/allocations.c', '../support/main.c', '../support/support.c'],
    include_directories: host_include,
    dependencies: [check_dep, waygate_dep],
  ),
  include_directories: host_include,
  dependencies: [check_dep, m_dep, waygate_dep],
)

attach_suite_dep = declare_dependency(
  link_whole: static_library(
    'attach-suite',
    [
      'suite/carriers.c',
      'suite/ends.c',
      'suite/holding.c',
      'suite/level.c',
      'suite/manners.c',
      'suite/one_way.c',
      'suite/one_way_calls.c',
      'suite/one_way_drops.c',
      'suite/one_way_gates.c',
      'suite/one_way_shapes.c',
      'suite/platforms.c',
      'suite/promise.c',
      'suite/rollback.c',
      'suite/suite.c',
    ],
    include_directories: host_include,
    dependencies: [check_dep, waygate_dep],
  ),
  dependencies: game_dep,
)

soak_sources = files(
  'soak/judge.c',
  'soak/momentum.c',
  'soak/moves.c',
  'soak/plan.c',
  'soak/shot.c',
  'soak/sight.c',
)
attach_soak_dep = declare_dependency(
  link_whole: static_library(
    'attach-soak',
    ['soak/main.c', soak_sources],
    include_directories: host_include,
    dependencies: waygate_dep,
  ),
  include_directories: host_include,
  dependencies: [m_dep, waygate_dep],
)

# Shots that each need one special case, by host and seed.
named_shots = {
  'chipmunk': {
    'a-body-sunk-in-the-middle-gate-of-three-is-not-held': '4058748',
    'a-ball-that-is-behind-one-flap-is-not-caught-by-the-next': '4014989',
    'a-body-that-has-just-come-up-is-not-put-back': '8180086',
    'a-paused-body-that-is-launched-was-not-placed': '7199663',
    'a-ball-that-dozed-off-just-clear-of-a-flap-wakes-when-that-opens': '10168750',
    'a-ball-that-comes-back-through-and-leaves-by-the-side-has-passed': '11097972',
    'a-paused-body-that-is-teleported-stays-where-it-is-put': '23075761',
    'a-body-that-is-turned-out-of-an-overlap-was-not-placed': '25027321',
  },
  'ode': {
    'a-body-whose-centre-is-below-an-end-is-not-caught': '4032280',
    'a-flap-that-was-held-open-is-no-veto': '7153719',
    'a-body-beyond-the-end-of-a-moving-flap-lands-on-its-corner': '8016976',
    'a-ball-that-sinks-wholly-into-the-wall-is-caught': '10030656',
    'of-two-flaps-the-one-that-lifts-a-body-most-catches-it': '5119158',
  },
  'box2d': {
    'a-ball-that-leaves-a-turning-gate-is-not-turned-back': '4074386',
    'a-ball-that-is-launched-into-a-wall-was-not-placed': '8021389',
    'a-ball-that-is-teleported-into-a-wall-was-not-kept-by-it': '13191542',
    'the-judge-knows-the-speed-limit-of-the-engine': '11180014',
    'a-trial-pose-above-the-flap-holds-no-body-that-is-below': '25112749',
  },
  'box2d3': {
    'a-body-that-is-set-to-its-own-pose-has-not-moved': '5004836',
    'a-body-that-is-spun-while-astride-is-not-caught': '15157693',
  },
  'bullet-float': {
    'a-body-that-the-last-update-let-go-is-not-caught': '5088276',
    'a-body-that-was-let-go-is-not-caught-by-a-moving-flap': '5086104',
    'a-body-is-lifted-out-of-both-flaps-that-it-is-in': '5175509',
    'a-contact-far-from-the-body-is-brought-near': '5052799',
    'a-contact-that-was-brought-near-is-not-kept': '8015290',
    'a-contact-that-has-swung-off-the-body-is-dropped': '8133069',
    'a-ball-that-is-pushed-out-of-another-was-not-placed': '8168614',
    'a-deep-contact-with-a-thin-flap-is-kept': '8135529',
    'a-ball-that-sank-into-the-wall-a-step-ago-is-caught': '10090320',
    'a-ball-that-exactly-touches-gets-the-normal-of-the-face': '11077020',
    'the-judge-takes-a-gap-of-rounding-for-a-touch': '12165436',
    'a-body-that-comes-back-up-through-a-turning-flap-is-held-again': '24015644',
    'a-contact-that-would-pull-the-body-is-dropped': '26111764',
  },
  'bullet-double': {
    'a-ball-that-a-wall-lets-back-in-behind-the-flap-is-caught': '6014783',
    'a-ball-that-grazes-one-wall-is-not-put-back-at-the-other': '17122888',
    'the-way-into-a-wall-is-that-of-the-centre-and-not-the-origin': '18157321',
    'a-contact-that-only-the-next-pose-of-a-flap-has-is-no-veto': '19199247',
    'a-body-whose-corner-hangs-beyond-the-end-is-held-as-it-slides-on': '21101428',
    'a-ball-that-has-long-been-in-the-wall-is-caught': '25050334',
  },
}

hosts = {}
foreach name : ['chipmunk', 'ode']
  host = declare_dependency(
    sources: 'host_@0@.c'.format(name),
    dependencies: [backend_deps[name], backends[name]['engine']],
  )
  hosts += {name: host}
  suite = executable('attach-' + name, dependencies: [host, attach_suite_dep])
  test('attach-' + name, suite, suite: 'attach', timeout: 300)
  particular = executable('only-' + name, name + '.c', dependencies: [host, game_dep])
  test('attach-only-' + name, particular, suite: 'attach')
  soak = executable('soak-' + name, dependencies: [host, attach_soak_dep])
  test('attach-soak-' + name, soak, args: '3000', suite: 'attach', timeout: 300)
  foreach behaviour, seed : named_shots.get(name, {})
    test(behaviour, soak, args: ['1', seed], suite: 'attach')
  endforeach
  if name == 'chipmunk'
    judge = executable('test-judge', ['soak/test_judge.c', soak_sources], dependencies: [host, game_dep])
    test('attach-judge', judge, suite: 'attach', timeout: 300)
  endif
endforeach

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
  if name == 'box2d3'
    foreach units : ['metres', 'pixels']
      test('a-mover-plays-a-level-in-' + units, level, args: ['play', 'mover', units], suite: 'attach')
    endforeach
  elif name == 'chipmunk'
    test('a-hero-plays-a-level', level, args: ['play', 'waygate', 'metres'], suite: 'attach', timeout: 120)
  endif
endforeach

platform_soak_dep = declare_dependency(
  link_whole: static_library(
    'platform-soak',
    ['soak/judge.c', 'soak/level.c', 'soak/main.c'],
    include_directories: host_include,
    dependencies: waygate_dep,
  ),
  dependencies: [m_dep, waygate_dep],
)
# Levels that each need one special case, by host and seed.
named_levels = {
  'chipmunk': {
    'a-paused-body-does-not-turn': '273',
    'a-veto-counts-at-a-joint': '1003574',
    'a-veto-counts-on-a-contact-that-leans': '1015254',
    'a-veto-counts-for-a-body-that-was-deep': '1031801',
    'a-veto-counts-past-an-end': '1001321',
    'a-body-that-is-wholly-below-is-not-stopped': '1017395',
    'a-body-that-grows-in-a-small-hop-stays-on-top': '2082872',
    'a-body-that-grows-as-it-runs-downhill-stays-on-top': '2082566',
    'a-drop-outlasts-a-small-hop': '1019343',
    'a-body-whose-head-clips-an-end-is-not-above-it': '3109586',
    'a-box-that-tumbles-over-a-crest-lands': '5055479',
    'a-drop-that-begins-as-the-body-is-lifted-goes-on': '6088469',
    'a-drop-goes-on-over-a-crest': '7085125',
    'growing-does-not-count-at-the-next-floor': '7073769',
    'a-veto-counts-where-a-paused-body-slides-to': '7047745',
    'a-body-that-passes-from-one-side-of-a-dip-into-the-other-does-not-stand': '14140545',
    'a-paused-body-that-is-placed-does-not-slide-on': '20152096',
  },
  'ode': {
    'a-body-that-is-spawned-on-a-sinking-lift-may-grow': '1019608',
    'a-body-that-is-moved-away-was-not-refused': '2025414',
    'a-body-that-rises-over-the-top-of-a-slope-is-above-it': '1004066',
    'a-teleport-across-the-last-move-is-seen': '3141585',
    'a-short-teleport-back-above-ends-a-drop': '3125642',
    'a-body-that-swings-into-a-face-as-it-rises-is-held': '5073872',
    'a-veto-counts-on-the-crest-of-a-lift': '6071412',
    'a-veto-counts-on-the-far-side-of-a-dip': '6075997',
    'a-body-that-nears-one-side-of-a-dip-inside-the-other-is-not-held': '16013919',
  },
  'box2d': {
    'a-veto-counts-where-box2d-finds-no-contact': '1041799',
    'a-new-body-at-a-freed-address-is-not-put-back': '1010120',
    'a-new-body-at-a-freed-address-does-not-drop': '7166971',
    'a-body-that-passes-one-side-of-a-dip-is-not-held-by-the-other': '3063195',
    'a-body-that-passes-one-side-of-a-dip-does-not-stand': '3121238',
    'a-veto-counts-for-the-face-under-the-centre': '6014562',
    'a-resting-body-that-is-pushed-down-was-not-placed': '7111271',
    'a-drop-goes-on-when-the-body-flies-out-of-a-hill': '13126442',
    'a-body-that-rises-clear-over-the-crest-of-a-chain-is-stopped-by-it': '20052992',
  },
  'box2d3': {
    'a-ball-over-the-top-end-of-a-slope-is-held': '1396',
    'a-body-that-a-contact-bears-is-held-as-it-grows': '4902',
    'a-drop-ends-when-the-body-is-well-above-again': '1044894',
    'a-ball-that-skims-a-crest-lands-beyond-it': '7041187',
  },
  'bullet-float': {
    'a-contact-missed-in-one-order-is-no-veto': '200',
    'a-contact-that-bullet-misses-is-supplied': '6166518',
    'a-body-across-a-joint-is-caught-under-its-centre': '7047769',
    'a-contact-missed-at-a-rounded-edge-is-tried-deeper': '10151493',
    'a-contact-missed-on-a-lift-is-no-veto': '1039883',
    'the-judge-knows-that-a-contact-outlasts-a-teleport': '13055121',
    'the-judge-knows-that-a-box-can-tip-out-of-the-plane': '15195693',
    'a-caught-body-that-the-game-lifts-a-little-was-not-refused': '15170844',
  },
  'bullet-double': {
    'a-body-that-tumbles-onto-a-lift-lands': '1014869',
    'a-body-that-sinks-into-one-side-of-a-dip-does-not-stand': '1034302',
    'a-box-that-spins-in-a-small-hop-still-drops': '24090994',
    'a-body-at-the-address-of-one-that-was-just-put-back-is-another': '27187847',
  },
}
foreach name, host : hosts
  soak = executable('platform-soak-' + name, dependencies: [host, platform_soak_dep])
  test('platform-soak-' + name, soak, args: '1000', suite: 'attach', timeout: 300)
  foreach behaviour, seed : named_levels.get(name, {})
    test(behaviour, soak, args: ['1', seed], suite: 'attach')
  endforeach
endforeach

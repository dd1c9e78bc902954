# The manual's code is run as it is written, so that it cannot go stale.
snippets = []
foreach name, index : {'platform': '0', 'gate': '1', 'track': '2'}
  snippets += custom_target(
    input: '../../README.md',
    output: name + '.inc',
    command: [find_program('snippet.py'), '@INPUT@', index],
    capture: true,
  )
endforeach
readme = executable(
  'readme',
  ['readme.c', snippets],
  dependencies: [backend_deps['chipmunk'], chipmunk_dep, m_dep],
)
test(
  'docs-readme',
  prints,
  args: ['stands at 3', 'has dropped', 'rests at 10', 'wingman.waypoint.reached', '--', readme],
  workdir: meson.project_source_root() / 'demos/scenes',
  suite: 'plain',
)

test('docs-links', find_program('links.py'), suite: 'plain')

foreach name : ['platforms', 'pinball', 'race']
  test(
    'docs-tutorial-' + name,
    find_program('tutorial.py'),
    args: [files('../../docs/tutorials' / name + '.md'), meson.project_build_root()],
    depends: [waygate_exe, backend_libs['chipmunk'].get_shared_lib()],
    suite: 'plain',
    timeout: 120,
  )
endforeach

growth = executable(
  'growth',
  ['arguments.c', 'components.c', 'events.c', 'fixture.c', 'results.c'],
  dependencies: test_dep,
)
test('struct-growth', growth, suite: 'backends')
test(
  'struct-growth-grown',
  find_program('grown.sh'),
  args: meson.project_source_root(),
  suite: ['backends', 'plain'],
  timeout: 600,
)

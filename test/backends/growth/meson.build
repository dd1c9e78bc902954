growth = executable(
  'growth',
  ['arguments.c', 'components.c', 'events.c', 'fixture.c', 'results.c'],
  dependencies: test_dep,
)
test('struct-growth', growth, suite: 'backends')

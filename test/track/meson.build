foreach name : [
  'core',
  'sweep',
  'race',
  'resume',
  'oracle',
  'memory',
  'moving',
  'shapes',
  'rules',
  'route',
  'rollback',
]
  more = name == 'memory' ? allocations_dep : []
  program = executable('track-' + name, name + '.c', 'course.c', dependencies: [more, test_dep])
  test('track-' + name, program, timeout: 300)
endforeach

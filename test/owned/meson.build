stage_dep = declare_dependency(
  link_with: static_library('stage', 'stage.c', dependencies: table_dep),
  dependencies: table_dep,
)

foreach name : ['crowds', 'edits', 'joints', 'scenes', 'spin', 'towers']
  program = executable(name, name + '.c', dependencies: stage_dep)
  test('owned-' + name, program, suite: name == 'towers' ? 'long' : [], timeout: 600)
endforeach

test(
  'owned-towers-heavy-top-on-ode',
  find_program('sh'),
  args: ['-c', 'echo ODE cannot start from its last answer, so a light tower gives way; exit 77'],
)

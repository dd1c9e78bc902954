stage_dep = declare_dependency(
  link_with: static_library('stage', 'stage.c', dependencies: table_dep),
  dependencies: table_dep,
)

foreach name : ['crowds', 'edits', 'joints', 'scenes', 'spin', 'towers']
  test('owned-' + name, executable(name, name + '.c', dependencies: stage_dep), timeout: 600)
endforeach

scene_test_dep = declare_dependency(
  link_with: static_library('scenes', 'scenes.c', dependencies: test_dep),
  dependencies: test_dep,
)

foreach name, more : {'format': ['fuzz.c'], 'formats': [], 'saves': [], 'resume': [], 'files': []}
  program = executable('scene-' + name, name + '.c', more, dependencies: scene_test_dep)
  test('scene-' + name, program, timeout: 300)
endforeach

# The sanitizers reserve more address space than this suite allows itself.
if get_option('b_sanitize') == 'none'
  program = executable('scene-limits', 'limits.c', dependencies: scene_test_dep)
  test('scene-limits', program, suite: 'plain', timeout: 300)
endif

program = executable('scene-memory', 'memory.c', dependencies: [allocations_dep, scene_test_dep])
test('scene-memory', program, timeout: 300)

program = executable('scene-locale', 'locale.c', dependencies: scene_test_dep)
test('scene-locale', find_program('locale.sh'), args: program, suite: 'plain', timeout: 300)

if is_variable('scene_schema')
  test(
    'scene-schema',
    find_program('schema.py'),
    args: [
      scene_schema,
      meson.project_source_root() / 'demos/scenes',
      meson.current_source_dir() / 'format-1',
      meson.current_source_dir() / 'format-2',
      meson.current_source_dir() / 'format-3',
    ],
    suite: 'plain',
  )
endif

if is_variable('scene_schema') and is_variable('waygate_exe')
  test(
    'scene-upgrade',
    find_program('upgrade.py'),
    args: [waygate_exe, scene_schema, meson.current_source_dir()],
  )
endif

if get_option('fuzz')
  executable(
    'fuzz-scene',
    'fuzz.c',
    'mutate.c',
    include_directories: include_directories('../support'),
    link_args: '-fsanitize=fuzzer',
    dependencies: [waygate_dep, backend_deps['chipmunk'], backend_deps['ode']],
  )
endif

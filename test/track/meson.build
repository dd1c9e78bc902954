foreach name : ['core', 'sweep', 'race', 'resume', 'oracle']
  program = executable('track-' + name, name + '.c', 'course.c', dependencies: test_dep)
  test('track-' + name, program, timeout: 300)
endforeach

# The linker can redirect allocations only in objects that it links itself.
track_memory = executable(
  'track-memory',
  'memory.c',
  'course.c',
  objects: waygate_lib.get_static_lib().extract_all_objects(recursive: true),
  link_args: ['-Wl,--wrap=malloc', '-Wl,--wrap=calloc', '-Wl,--wrap=realloc'],
  dependencies: [test_dep, jansson_dep],
)
test('track-memory', track_memory, timeout: 300)

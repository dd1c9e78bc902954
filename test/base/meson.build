foreach name, more : {
  'live_tree': files('../../lib/geometry/live_tree.c', '../../lib/base/list.c', '../../lib/base/memory.c'),
  'map': files('../../lib/base/map.c', '../../lib/base/memory.c'),
  'number': files('../../lib/base/number.c'),
  'portable': [],
}
  test('base-' + name, executable('base-' + name, name + '.c', more, dependencies: table_dep))
endforeach

if host_machine.system() == 'linux'
  archives = [waygate_lib.get_static_lib()]
  foreach name, lib : backend_libs
    archives += lib.get_static_lib()
  endforeach
  test('symbols', find_program('symbols.py'), args: archives, suite: 'plain')
endif

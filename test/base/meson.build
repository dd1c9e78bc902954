foreach name, more : {'portable': [], 'number': files('../../lib/base/number.c')}
  test('base-' + name, executable('base-' + name, name + '.c', more, dependencies: table_dep))
endforeach

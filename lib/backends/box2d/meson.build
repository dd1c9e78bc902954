box2d_dep = dependency('box2d', required: get_option('box2d'), include_type: 'system')

if box2d_dep.found() and add_languages('cpp', native: false, required: get_option('box2d'))
  box2d_version = declare_dependency(
    compile_args: '-DENGINE_VERSION="@0@"'.format(box2d_dep.version()),
  )
  backends += {
    'box2d': {
      'title': 'Box2D',
      'sources': files('box2d.cpp'),
      'engine': [box2d_dep, box2d_version],
    },
  }
endif

bullet_dep = dependency('bullet-float64', required: get_option('bullet'), include_type: 'system')

if bullet_dep.found() and add_languages('cpp', native: false, required: get_option('bullet'))
  bullet_version = declare_dependency(
    compile_args: '-DENGINE_VERSION="@0@"'.format(bullet_dep.version()),
  )
  backends += {
    'bullet': {
      'title': 'Bullet',
      'sources': files('bullet.cpp'),
      'engine': [bullet_dep, bullet_version],
    },
  }
endif

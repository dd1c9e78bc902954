box2d_dep = dependency(
  'box2d',
  version: ['>=2.4.1', '<3'],
  required: get_option('box2d'),
  include_type: 'system',
)

if box2d_dep.found() and add_languages('cpp', native: false, required: get_option('box2d'))
  # Box2D 3 is another API under the same header name, and /usr/local comes before /usr.
  box2d_option = get_option('box2d').require(
    meson.get_compiler('cpp').has_type(
      'b2Fixture',
      prefix: '#include <box2d/box2d.h>',
      dependencies: box2d_dep,
    ),
    error_message: 'the backend needs Box2D 2.4, whose <box2d/box2d.h> is hidden by Box2D 3\'s',
  )
  if box2d_option.allowed()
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
endif

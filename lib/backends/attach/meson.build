# The adapters in include/waygate/attach are compiled by games. For their examples and tests,
# `header_engines` has each engine by name, found or not.
absent = dependency('', required: false)
header_engines = {'box2d': absent, 'box2d3': absent, 'bullet-float': absent, 'bullet-double': absent}

if 'box2d' in backends
  header_engines += {'box2d': box2d_dep}
endif
if 'bullet' in backends
  header_engines += {
    'bullet-double': bullet_dep,
    'bullet-float': dependency('bullet', required: false, include_type: 'system'),
  }
endif

# Box2D 3 describes itself to CMake alone, so it is found beside Box2D 2.4: see CMAKE_PREFIX_PATH.
if get_option('box2d').allowed() and not meson.is_subproject()
  header_engines += {
    'box2d3': dependency(
      'box2d',
      version: '>=3.1',
      method: 'cmake',
      modules: 'box2d::box2d',
      required: false,
      include_type: 'system',
    ),
  }
endif

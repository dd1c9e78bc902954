subdir('support')
subdir('base')
subdir('world')
subdir('gate')
subdir('owned')
subdir('track')
subdir('scene')
subdir('record')
subdir('attach')
subdir('native')
subdir('cross')
if meson.is_cross_build()  # the rest need this system's tools
  subdir_done()
endif

subdir('backends')
subdir('adapters')
subdir('platforms')
subdir('bench')
if build_demos
  subdir('command')
  subdir('replay')
  subdir('games')
endif
subdir('package')
if build_demos
  subdir('docs')
endif

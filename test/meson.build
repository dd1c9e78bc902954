subdir('support')
subdir('world')
subdir('gate')
subdir('track')
subdir('scene')
subdir('backends')
subdir('attach')
subdir('bench')
if build_demos
  subdir('command')
  subdir('replay')
  subdir('games')
endif
subdir('package')

subdir('replay')
subdir('command')
subdir('games')
subdir('examples')

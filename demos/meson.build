jansson_dep = dependency('jansson')
utf8proc_dep = dependency('libutf8proc')

subdir('replay')
subdir('native')
subdir('command')
subdir('games')
subdir('examples')

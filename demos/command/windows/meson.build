system_sources = [
  files('system.c'),
  import('windows').compile_resources('waygate.rc', depend_files: 'waygate.manifest'),
]

iconv_dep = declare_dependency(
  link_with: static_library('iconv', 'iconv.c', dependencies: utf8proc_dep),
  include_directories: include_directories('.'),
)

system_sources = [
  files('system.c'),
  import('windows').compile_resources('waygate.rc', depend_files: 'waygate.manifest'),
]

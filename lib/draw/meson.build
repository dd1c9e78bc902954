core_sources += files('draw.c', 'pen.c')

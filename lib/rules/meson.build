core_sources += files('gate.c')

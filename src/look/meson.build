engine_sources += files('look.c', 'main-colors.c')

engine_sources += files('view.c')

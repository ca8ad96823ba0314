studio_sources += files('clipboard.c')

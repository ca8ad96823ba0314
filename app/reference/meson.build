studio_sources += files('reference.c')

engine_sources += files('boundaries.c', 'description.c', 'font-file.c', 'fonts.c', 'layout.c', 'rewording.c')

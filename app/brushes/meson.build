studio_sources += files('brush-list.c')

studio_sources += files('frame-list.c')

engine_sources += files('book.c', 'export.c', 'page-id.c')

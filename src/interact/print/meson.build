engine_sources += files('page-guides.c', 'print-actions.c', 'print-setup.c')

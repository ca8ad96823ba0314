engine_sources += files('series.c', 'table.c')

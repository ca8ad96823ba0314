engine_sources += files('series-mark.c', 'series.c', 'table.c')

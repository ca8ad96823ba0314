engine_sources += files('export-record.c', 'series-mark.c', 'series.c', 'table.c')

studio_sources += files('blend-button.c', 'layer-list.c', 'layer-row.c', 'row-list.c')

studio_sources += files('color-pages.c', 'marks.c', 'picker.c', 'swatch-grid.c')

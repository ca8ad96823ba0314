engine_sources += files('brush-editor.c', 'files.c', 'input-curve.c', 'library-panel.c',
  'thumbnail.c')
engine_sources += files('paper-panel.c', 'picture-rows.c', 'relevance.c', 'stock-pictures.c')
engine_sources += files('setting-row.c', 'wet-actions.c')

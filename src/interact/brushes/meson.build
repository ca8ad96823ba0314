engine_sources += files('brush-editor.c', 'files.c', 'input-curve.c', 'library-panel.c',
  'thumbnail.c')

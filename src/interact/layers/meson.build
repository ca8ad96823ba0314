engine_sources += files(
  'actions.c',
  'blend-modes.c',
  'choosing.c',
  'layers-panel.c',
  'rows.c',
  'thumbnails.c',
)

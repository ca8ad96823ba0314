engine_sources += files(
  'actions.c',
  'blend-modes.c',
  'choosing.c',
  'effects-panel.c',
  'layers-panel.c',
  'rows.c',
  'thumbnails.c',
)

engine_sources += files(
  'actions.c',
  'blend-modes.c',
  'blending-panel.c',
  'choosing.c',
  'effects-panel.c',
  'layers-panel.c',
  'rows.c',
  'thumbnails.c',
)

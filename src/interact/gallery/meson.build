engine_sources += files(
  'canvas-size.c',
  'card-actions.c',
  'cards.c',
  'gallery.c',
  'items.c',
  'moves.c',
  'new-canvas.c',
  'pages.c',
  'stack-form.c',
  'storage-advice.c',
  'trash-form.c',
)

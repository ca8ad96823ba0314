engine_sources += files(
  'canvas-size.c',
  'card-actions.c',
  'gallery.c',
  'new-canvas.c',
  'storage-advice.c',
  'trash-form.c',
)

studio_sources += files(
  'canvas.c',
  'cells.c',
  'input.c',
  'keys.c',
  'pad.c',
  'paths.c',
  'picture.c',
  'pixel-grid.c',
  'scrolling.c',
  'sprite.c',
)

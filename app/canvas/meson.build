studio_sources += files(
  'canvas.c',
  'cells.c',
  'image-node.c',
  'input.c',
  'keys.c',
  'pad.c',
  'paths.c',
  'picture.c',
  'pixel-grid.c',
  'scrolling.c',
  'sprite.c',
)

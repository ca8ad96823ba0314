studio_sources += files(
  'buttons.c',
  'control.c',
  'curve.c',
  'menu.c',
  'numbers.c',
  'panel.c',
  'picture.c',
  'texts.c',
  'thumbnail.c',
)

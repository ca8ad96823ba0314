studio_sources += files(
  'buttons.c',
  'control.c',
  'numbers.c',
  'panel.c',
  'texts.c',
  'thumbnail.c',
)

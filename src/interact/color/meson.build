engine_sources += files(
  'color-panel.c',
  'mixer.c',
  'notation.c',
  'palette-page.c',
  'palettes.c',
  'pickers.c',
  'swatches.c',
)

studio_sources += files(
  'basics.c',
  'lists.c',
  'pass-through-box.c',
  'swatch.c',
)

engine_sources += files(
  'paintings.c',
)

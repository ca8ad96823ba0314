studio_sources += files(
  'host.c',
)

engine_sources += files(
  'guide-lines.c',
  'navigator.c',
  'paint-tool.c',
  'pick-tool.c',
)

engine_sources += files(
  'drag.c',
  'keyboard.c',
  'router.c',
  'scroll.c',
  'touch.c',
)

studio_sources += files(
  'dock.c',
  'focus.c',
  'frames.c',
  'layout.c',
  'quick-menu.c',
  'requests.c',
  'side-slider.c',
  'top-bar.c',
  'typing.c',
  'window.c',
)

engine_sources += files(
  'brush-size.c',
  'busy-banner.c',
  'general-actions.c',
  'history.c',
  'menus.c',
  'paint-actions.c',
  'quick-menu.c',
  'reference.c',
  'top-bar.c',
  'view-actions.c',
)

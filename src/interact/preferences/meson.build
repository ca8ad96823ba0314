engine_sources += files(
  'pen-report.c',
  'preferences.c',
  'shortcuts.c',
)

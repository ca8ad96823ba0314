engine_sources += files(
  'camera.c',
  'check.c',
  'chores.c',
  'file.c',
  'frame.c',
  'header.c',
  'locks.c',
  'miniature.c',
  'overview.c',
  'reading.c',
  'records.c',
  'rows.c',
  'salvage.c',
  'shelf.c',
  'store.c',
  'summary.c',
  'survey.c',
  'timelapse.c',
  'writer.c',
  'writing.c',
)
kernel_sources += files('shrink-kernels.c')
engine_deps += dependency('sqlite3', version: '>= 3.35', include_type: 'system')

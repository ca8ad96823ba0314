engine_sources += files(
  'clipboard.c',
  'export-form.c',
  'exporting.c',
  'file-actions.c',
  'importing.c',
  'listing.c',
  'memo.c',
  'notes.c',
  'painting-file.c',
  'paintings.c',
  'resize-form.c',
  'saving.c',
)

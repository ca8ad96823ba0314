engine_sources += files('error.c', 'fields.c', 'files.c', 'folders.c', 'json.c', 'parallel.c', 'progress.c', 'schema.c',
  'spelling.c', 'tier.c', 'workers.c')
engine_deps += dependency('threads')
engine_sources += files('projection.c')

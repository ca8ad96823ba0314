engine_sources += files('error.c', 'fields.c', 'files.c', 'folders.c', 'json.c', 'parallel.c', 'progress.c', 'schema.c',
  'spelling.c', 'tier.c', 'workers.c')
platform = is_web ? 'web' : 'linux'
engine_sources += files(f'files-@platform@.c', f'system-@platform@.c')
engine_deps += dependency('threads')
engine_sources += files('json-format.c', 'noise.c', 'projection.c')

pango = dependency('pangocairo', version: '>= 1.50', include_type: 'system',
  required: get_option('pango'))
pango_fontconfig = dependency('pangofc', include_type: 'system', required: pango.found())
services += [{'found': pango.found(),
  'sources': files('fonts-pango.c', 'outlines-cairo.c', 'typesetter-pango.c'),
  'deps': [pango, pango_fontconfig], 'absent': files('typesetter-absent.c')}]

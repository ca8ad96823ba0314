chance_sources = files('chance.c')

test_suites += {'store': {
  'sources': chance_sources + files(
    'disk.c',
    'keeping.c',

    'autosave.c',
    'conflicts.c',
    'crashes.c',
    'damage.c',
    'differences.c',
    'files.c',
    'filming.c',
    'growth.c',
    'history.c',
    'logs.c',
    'memory.c',
    'pictures.c',
    'previews.c',
  ),
  'deps': [dependency('gio-2.0', include_type: 'system')],
}}

test_suites += {'library': {'sources': files('abr.c', 'damage.c', 'defaults.c', 'fixtures.c',
  'helpers.c', 'imports.c', 'library.c', 'making.c', 'manual.c', 'myb.c', 'pictures.c')}}

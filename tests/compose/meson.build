test_suites += {'compose': {'sources': files('changes.c', 'modes.c', 'reference.c', 'shrink.c',
  'trees.c')}}

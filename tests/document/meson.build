test_suites += {'document': {'sources': files('history.c', 'layers.c', 'merging.c',
  'random-merges.c')}}

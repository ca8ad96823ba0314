test_suites += {'compose': {'sources': files('modes.c', 'reference.c', 'trees.c')}}

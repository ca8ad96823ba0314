test_suites += {'paper': {'sources': files('correlation.c', 'grains.c', 'papers.c')}}

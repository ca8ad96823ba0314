test_suites += {'base': {'sources': files('parallel.c')}}

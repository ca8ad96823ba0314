test_suites += {'pen': {'sources': files('guides.c', 'pen.c', 'shapes.c')}}

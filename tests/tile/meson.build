test_suites += {'tile': {'sources': files('conversions.c', 'maps.c')}}

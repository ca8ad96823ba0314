test_suites += {'tile': {'sources': files('codec.c', 'conversions.c', 'maps.c', 'residence.c')}}

test_suites += {'tile': {'sources': files('codec.c', 'difference.c', 'conversions.c', 'maps.c', 'residence.c')}}

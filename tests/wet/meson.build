test_suites += {'wet': {'sources': files('editing.c', 'measure.c', 'paint.c', 'time.c')}}

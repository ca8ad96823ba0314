test_suites += {'wet': {'sources': files('editing.c', 'history.c', 'measure.c', 'paint.c', 'time.c')}}

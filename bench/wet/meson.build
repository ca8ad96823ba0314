benchmarks += {'wet': {'sources': files('wet.c')}}

benchmarks += {'library': {'sources': files('library.c')}}

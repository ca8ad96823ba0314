benchmarks += {'lines': {'sources': files('page.c')}}

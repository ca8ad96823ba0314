benchmarks += {'web-work': {'sources': files('work.c')}}

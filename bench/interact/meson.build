benchmarks += {'tools': {'sources': files('front-end.c', 'painting.c',  'scripts.c', 'steps.c', 'tools.c')}}

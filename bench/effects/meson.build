benchmarks += {'effects': {'sources': files('effects.c', '../display/sessions.c')}}

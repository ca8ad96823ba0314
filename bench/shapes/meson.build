benchmarks += {'shapes': {'sources': files('page.c', '../display/sessions.c')}}

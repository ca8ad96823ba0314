benchmarks += {'typing': {'sources': files('typing.c', '../display/sessions.c')}}

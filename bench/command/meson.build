benchmarks += {'commands': {'sources': files('commands.c', 'examples.c')}}

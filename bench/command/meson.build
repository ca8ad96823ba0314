benchmarks += {'commands': {
  'sources': files('commands.c', 'counts.c', 'examples.c', 'sizes.c', 'trial.c'),
}}

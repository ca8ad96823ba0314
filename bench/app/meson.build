benchmarks += {'app': {'sources': files('studio.c'), 'deps': [rig_dep]}}

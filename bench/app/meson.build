benchmarks += {'app': {'sources': files('studio.c'), 'deps': [rig_dep]}}
benchmarks += {'layers': {'sources': files('layers.c'), 'deps': [rig_dep]}}

benchmarks += {'render': {'sources': files('render.c'), 'deps': [dependency('pixman-1', include_type: 'system')]}}
benchmarks += {'adjustments': {'sources': files('adjustments.c')}}

benchmarks += {'print': {'sources': files('print.c'), 'deps': [libvips]}}

benchmarks += {'formats': {'sources': files('flat.c'), 'deps': [libvips]}}

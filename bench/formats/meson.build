benchmarks += {
  'formats': {'sources': files('flat.c'), 'deps': [libvips]},
  'inflate': {'sources': files('inflate.c')},
}

benchmarks += {
  'edit': {'sources': files('tools.c'), 'deps': [libvips]},
  'drag': {'sources': files('drag.c')},
}

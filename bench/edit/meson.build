benchmarks += {
  'edit': {'sources': files('tools.c'), 'deps': [libvips]},
  'limits': {'sources': files('limits.c')},
  'drag': {'sources': files('drag.c', '../display/sessions.c')},
}

benchmarks += {
  'gpu': {'sources': files('gpu.c', 'sessions.c')},
  'window': {'sources': files('window.c', 'sessions.c')},
}

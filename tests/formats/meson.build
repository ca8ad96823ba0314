test_suites += {
  'formats': {
    'sources': files('oracle.c', 'png.c'),
    'deps': [libvips],
  },
}

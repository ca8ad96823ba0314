test_suites += {
  'book': {'sources': files('../formats/oracle.c', 'exports.c', 'order.c', 'pages.c'), 'deps': [libvips]},
}

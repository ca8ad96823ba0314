test_suites += {'text': {
  'sources': files('fonts.c', 'kit.c', 'layers.c', 'layout.c', 'photoshop.c', '../formats/oracle.c')
    + (pango.found() ? files('boundaries.c') : []),
  'deps': [libvips, zlib],
}}

zlib = dependency('zlib', include_type: 'system')

test_suites += {
  'formats': {
    'sources': files('animation.c', 'colour.c', 'exchange.c', 'losses.c', 'oracle.c', 'output.c',
      'palette.c', 'photos.c', 'png.c', 'print.c', 'tiff.c'),
    'deps': [libvips, zlib],
  },
}

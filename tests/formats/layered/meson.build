likeness_sources = files('likeness.c')

test_suites += {
  'layered': {
    'sources': likeness_sources + files(
      '../oracle.c',
      'adjustments.c',
      'checks.c',
      'containers.c',
      'in-krita.c',
      'limits.c',
      'made-up.c',
      'others.c', 'photoshop-objects.c',
      'reading.c',
      'round-trip.c',
      'samples.c',
      'stored-picture.c',
      'writing.c',
    ),
    'deps': [libvips, zlib],
  },
}

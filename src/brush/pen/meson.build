engine_sources += files('fit.c', 'guides.c', 'pen.c', 'pressure.c', 'shape.c', 'stabilizer.c',
  'taper.c')

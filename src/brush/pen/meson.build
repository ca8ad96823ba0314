engine_sources += files('curve.c', 'curve-ruler.c', 'fit.c', 'guides.c', 'pen.c', 'pressure.c', 'shape.c', 'stabilizer.c',
  'taper.c', 'tilt.c')

test_suites += {'pen': {'sources': files('curve.c', 'guides.c', 'pen.c', 'shapes.c', 'tilt.c')}}

test_suites += {'pen': {'sources': files('curve.c', 'guides.c', 'pen.c', 'rulers.c', 'shapes.c', 'tilt.c')}}

stroke_support = files('stock.c', 'strokes.c')
test_suites += {'brush': {'sources': [stroke_support, files('rig.c', 'approach.c', 'collection.c', 'dabs.c',
  'bristles.c', 'light.c', 'pigments.c', 'finish.c', 'input.c', 'live.c', 'memory.c', 'reopen.c', 'stamps.c')]}}

test_suites += {'shapes': {'sources': files(
  '../edit/easel.c',
  'balloons.c',
  'figures.c',
  'live-layers.c',
  'measures.c',
  'panels.c',
)}}

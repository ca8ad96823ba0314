test_suites += {'shapes': {'sources': files(
  '../edit/fixture.c',
  'balloons.c',
  'figures.c',
  'live-layers.c',
  'measures.c',
  'panels.c',
)}}

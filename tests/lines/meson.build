test_suites += {'lines': {'sources': files(
  'checkpoints.c',
  'drawing.c',
  'editing.c',
  'exports.c',
  'inking.c',
  'storing.c',
  '../edit/fixture.c',
)}}

test_suites += {'lines': {'sources': files(
  'drawing.c',
  'editing.c',
  'exports.c',
  'inking.c',
  'storing.c',
  '../edit/fixture.c',
)}}

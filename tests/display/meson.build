test_suites += {'display': {
  'sources': files('caches.c', 'drawing.c', 'files.c', 'view.c', 'watching.c', '../gpu/stacks.c'),
  'env': shader_cache,
}}

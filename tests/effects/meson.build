test_suites += {'effects': {
  'sources': files('caching.c', 'commands.c', 'formulas.c', 'kit.c', 'photoshop.c', 'samples.c',
                   'feather.c', 'linear-light.c', 'toning.c',
                   '../display/watching.c', '../formats/oracle.c', '../gpu/agreement.c'),
  'deps': [libvips, zlib],
  'env': shader_cache + {'GALLIVM_PERF': 'nopt'},
}}

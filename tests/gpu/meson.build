test_suites += {'gpu': {
  'sources': files('agreement.c', 'kernel.c', 'layout.c', 'mirror.c', 'stacks.c', 'window.c',
                   '../display/watching.c'),
}}

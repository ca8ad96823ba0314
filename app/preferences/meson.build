studio_sources += files('key-list.c', 'pen-tester.c')

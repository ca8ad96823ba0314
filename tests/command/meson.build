test_suites += {'command': {'sources': files('looks.c', 'session.c')}}

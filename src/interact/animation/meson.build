engine_sources += files('actions.c', 'player.c', 'timeline.c')

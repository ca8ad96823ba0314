studio_sources += files('card.c', 'cards.c', 'presets.c')

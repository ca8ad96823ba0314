likeness_sources = files('likeness.c')

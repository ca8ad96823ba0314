engine_sources += files('drawing.c', 'effect-fields.c', 'effects.c', 'feather.c', 'following.c',
  'scratch-fields.c', 'screens.c', 'toning.c')
kernel_sources += files('field-kernels.c', 'toning-kernels.c')

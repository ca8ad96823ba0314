engine_sources += files('drawing.c', 'effect-fields.c', 'effects.c', 'following.c')
kernel_sources += files('field-kernels.c')

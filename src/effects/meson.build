engine_sources += files('drawing.c', 'effect-fields.c', 'effects.c')
kernel_sources += files('field-kernels.c')

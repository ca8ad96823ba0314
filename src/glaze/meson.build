engine_sources += files('glaze.c', 'pins.c')
kernel_sources += files('glaze-kernels.c')

engine_sources += files('height-map.c', 'paper.c', 'surfaces.c')
kernel_sources += files('paper-kernels.c')

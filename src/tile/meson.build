engine_sources += files('map.c', 'placement.c', 'pool.c', 'tile.c')
kernel_sources += files('convert-kernels.c')

engine_sources += files('block-access.c', 'drips.c', 'flow.c', 'laying.c', 'wash.c', 'wet-view.c')
kernel_sources += files('flow-kernels.c', 'glaze-kernels.c', 'laying-kernels.c')

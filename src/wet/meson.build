engine_sources += files('block-edits.c', 'drips.c', 'flow.c', 'laying.c', 'wash.c', 'wet-view.c')
kernel_sources += files('flow-kernels.c', 'laying-kernels.c')

engine_sources += files('shapes.c')
kernel_sources += files('coverage-kernels.c')
engine_deps += dependency('pangocairo', include_type: 'system')

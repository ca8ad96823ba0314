engine_sources += files('brush.c', 'stroke-tile.c', 'dab.c', 'dynamics.c', 'image.c', 'input-filter.c',
  'mipmap.c', 'options.c', 'replay.c', 'setup.c', 'settings.c', 'stamper.c', 'stroke.c', 'surface.c', 'symmetry.c')
kernel_sources += files('dab-kernels.c', 'finish-kernels.c', 'pickup-kernels.c')
engine_deps += dependency('libmypaint', version: '>= 1.6', include_type: 'system')
engine_sources += files('grain.c')
kernel_sources += files('grain-kernels.c')
engine_sources += files('bristles.c', 'loaded-stroke.c')
kernel_sources += files('bristle-kernels.c', 'sweep-kernels.c')
engine_sources += files('live-flow.c', 'wet-stroke.c')

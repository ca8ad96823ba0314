engine_sources += files('bristles.c', 'brush.c', 'dab.c', 'dynamics.c', 'grain.c', 'image.c',
  'input-filter.c', 'line-stroke.c', 'live-flow.c', 'loaded-stroke.c', 'mipmap.c', 'options.c',
  'player.c', 'replay.c', 'settings.c', 'setup.c', 'snapped-stroke.c', 'stamper.c', 'stroke-tile.c',
  'stroke.c', 'surface.c', 'symmetry.c', 'wet-stroke.c')
kernel_sources += files('bristle-kernels.c', 'dab-kernels.c', 'finish-kernels.c', 'grain-kernels.c',
  'pickup-kernels.c', 'sweep-kernels.c')
engine_deps += dependency('libmypaint', version: '>= 1.6', include_type: 'system')

engine_sources += files('brush.c', 'cell.c', 'dab.c', 'dynamics.c', 'image.c', 'intake.c',
  'mipmap.c', 'options.c', 'recipe.c', 'settings.c', 'stamper.c', 'stroke.c', 'surface.c', 'symmetry.c')
kernel_sources += files('dab-kernels.c', 'finish-kernels.c', 'pickup-kernels.c')
engine_deps += dependency('libmypaint', version: '>= 1.6', include_type: 'system')

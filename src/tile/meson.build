engine_sources += files(
  'backing.c',
  'budget.c',
  'codec.c',
  'difference.c',
  'difference-model.c',
  'entropy.c',
  'map.c',
  'placement.c',
  'pool.c',
  'residence.c',
  'tile.c',
)
kernel_sources += files('codec-kernels.c', 'convert-kernels.c', 'difference-kernels.c')
engine_deps += dependency('libzstd', version: '>= 1.5.1', include_type: 'system')

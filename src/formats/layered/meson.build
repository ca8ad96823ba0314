engine_sources += files(
  'assembly.c',
  'baking.c',
  'blend-names.c',
  'descriptor-write.c',
  'descriptor.c',
  'folding.c',
  'krita-tiles.c',
  'krita.c',
  'openraster-write.c',
  'openraster.c',
  'path-fill.c',
  'procreate-chunks.c',
  'procreate-tiles.c',
  'procreate.c',
  'psd-channels.c',
  'psd-colors.c',
  'psd-layers.c',
  'psd-losses.c',
  'psd-outline.c',
  'psd-parse.c',
  'psd-pixels.c',
  'psd-stream.c',
  'psd-write.c',
  'psd.c',
  'sheets.c',
  'stored-picture.c',
  'zipped-png.c',
)
kernel_sources += files('plane-kernels.c')
foreach library : ['liblz4', 'liblzf']
  engine_deps += dependency(library, include_type: 'system')
endforeach

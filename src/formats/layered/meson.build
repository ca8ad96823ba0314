engine_sources += files(
  'assembly.c',
  'blend-names.c',
  'descriptor.c',
  'krita-tiles.c',
  'krita.c',
  'openraster-write.c',
  'openraster.c',
  'packbits.c',
  'procreate-chunks.c',
  'procreate-tiles.c',
  'procreate.c',
  'property-list.c',
  'psd-channels.c',
  'psd-colors.c',
  'psd-layers.c',
  'psd-parse.c',
  'psd-pixels.c',
  'psd-stream.c',
  'psd-write.c',
  'psd.c',
  'reader.c',
  'sheets.c',
  'tones.c',
  'values.c',
  'xml.c',
  'zip-read.c',
  'zip-write.c',
  'zipped-png.c',
)
kernel_sources += files('plane-kernels.c')
foreach library : ['liblz4', 'liblzf', 'libdeflate', 'libplist-2.0', 'libzip']
  engine_deps += dependency(library, include_type: 'system')
endforeach

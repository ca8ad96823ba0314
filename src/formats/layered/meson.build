engine_sources += files(
  'descriptor.c',
  'packbits.c',
  'property-list.c',
  'reader.c',
  'values.c',
  'zip-read.c',
  'zip-write.c',
)
foreach library : ['libdeflate', 'libplist-2.0', 'libzip']
  engine_deps += dependency(library, include_type: 'system')
endforeach

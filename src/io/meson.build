engine_sources += files(
  'deflate.c',
  'file-kinds.c',
  'file.c',
  'output.c',
  'packbits.c',
  'photoshop-pattern.c',
  'property-list.c',
  'reader.c',
  'values.c',
  'write-behind.c',
  'xml.c',
  'zip-read.c',
  'zip-write.c',
)
foreach library : ['libdeflate', 'libisal', 'libplist-2.0', 'libzip']
  engine_deps += dependency(library, include_type: 'system')
endforeach

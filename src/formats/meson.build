engine_sources += files(
  'color-models.c',
  'color-table.c',
  'converter.c',
  'deflated-rows.c',
  'flat.c',
  'format.c',
  'frames.c',
  'image.c',
  'jpeg-write.c',
  'losses.c',
  'output-colors.c',
  'palette-read.c',
  'palette.c',
  'pdf-write.c',
  'picture.c',
  'png-decode.c',
  'png-file.c',
  'png-read.c',
  'png-write.c',
  'press-model.c',
  'press.c',
  'profile.c',
  'proof.c',
  'strips.c',
  'svg-write.c',
  'tiff-directory.c',
  'tiff-write.c',
  'tile-converter.c',
  'tiler.c',
  'tones.c',
  'video.c',
)
kernel_sources += files('color-table-kernels.c', 'profile-kernels.c', 'row-kernels.c')
foreach library : ['lcms2', 'libjpeg']
  engine_deps += dependency(library, include_type: 'system')
endforeach

# These are loaded when they are needed: see libvips.h.
libvips = dependency('vips', version: '>= 8.14', include_type: 'system',
  required: get_option('libvips'))
libtiff = dependency('libtiff-4', version: '>= 4.5', include_type: 'system',
  required: get_option('libvips'))
services += [
  {
    'found': libvips.found() and libtiff.found(),
    'sources': files('libtiff.c', 'libvips-read.c', 'libvips-write.c', 'libvips.c',
      'tiff-read.c', 'tiff-samples.c'),
    'deps': [
      libvips.partial_dependency(compile_args: true, includes: true),
      libtiff.partial_dependency(compile_args: true, includes: true),
      dependency('dl'),
    ],
    'absent': files('codec-absent.c'),
  },
  {
    'found': get_option('ffmpeg').allowed(),
    'sources': files('ffmpeg.c'),
    'deps': [],
    'absent': files('video-encoder-absent.c'),
  },
]

engine_sources += files(
  'composite.c',
  'display.c',
  'fetch.c',
  'frame.c',
  'placement.c',
  'proof.c',
  'pyramid.c',
  'screen-tile.c',
  'screen.c',
  'squash.c',
  'stage.c',
  'view.c',
  'workshop.c',
)
kernel_sources += files('display-kernels.c')
services += [
  {
    'found': epoxy.found(),
    'sources': [
      files('gl-screen.c'),
      as_string.process('look.h', 'screen.frag', 'shade.h', 'textures.glsl'),
    ],
    'deps': [epoxy],
    'absent': files('gl-screen-absent.c'),
  },
]

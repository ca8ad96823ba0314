engine_sources += files(
  'composite.c',
  'display.c',
  'fetch.c',
  'frame.c',
  'gl-screen.c',
  'ledger.c',
  'placement.c',
  'proof.c',
  'pyramid.c',
  'scene.c',
  'screen-tile.c',
  'screen.c',
  'squash.c',
  'stage.c',
  'view.c',
  'workshop.c',
)
engine_sources += as_string.process('look.h', 'screen.frag', 'shade.h', 'textures.glsl')
kernel_sources += files('display-kernels.c')

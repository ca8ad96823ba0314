engine_sources += files(
  'composite.c',
  'display.c',
  'prefetch.c',
  'frame.c',
  'placement.c',
  'monitor.c',
  'pyramid.c',
  'screen-tile.c',
  'screen.c',
  'partials.c',
  'strip-cache.c',
  'texture-cache.c',
  'view.c',
  'renderer.c',
)
kernel_sources += files('display-kernels.c')
services += [
  {
    'found': epoxy.found(),
    'sources': [
      files('gl-screen.c'),
      as_string.process('uniforms.h', 'screen.frag', 'shade.h', 'textures.glsl'),
    ],
    'deps': [epoxy],
    'absent': files('gl-screen-absent.c'),
  },
]

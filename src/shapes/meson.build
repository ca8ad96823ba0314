engine_sources += files(
  'balloon.c',
  'contour.c',
  'draw.c',
  'figure-list.c',
  'figure.c',
  'lettering.c',
  'panel-walls.c',
  'panels.c',
  'shapes-layer.c',
  'tracing.c',
)
kernel_sources += files('draw-kernels.c')

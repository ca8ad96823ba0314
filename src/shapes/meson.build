engine_sources += files(
  'balloon.c',
  'contour.c',
  'draw.c',
  'figure.c',
  'lettering.c',
  'panels.c',
  'shapes-layer.c',
  'tracing.c',
)
kernel_sources += files('draw-kernels.c')

engine_sources += files(
  'adjust.c',
  'bitmap.c',
  'blur.c',
  'canvas.c',
  'coarse.c',
  'coverage.c',
  'gaps.c',
  'likeness.c',
  'liquify.c',
  'memo.c',
  'motion-blur.c',
  'nearby.c',
  'ramps.c',
  'region.c',
  'sample.c',
  'shapes.c',
  'text.c',
  'transform.c',
  'warp.c',
)
kernel_sources += files(
  'adjust-kernels.c',
  'blur-kernels.c',
  'coverage-kernels.c',
  'liquify-kernels.c',
  'region-kernels.c',
)
engine_deps += dependency('pangocairo', include_type: 'system')

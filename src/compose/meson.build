engine_sources += files('adjustment.c', 'changes.c', 'compose.c', 'derived.c', 'fill.c', 'ramps.c',
  'floating.c', 'float-map.c', 'plan.c',
  'recolor.c', 'reduce.c', 'resample.c', 'scene.c', 'shrink.c', 'window.c')
kernel_sources += files('adjustment-kernels.c', 'fill-kernels.c',
  'pass-kernels.c', 'resample-kernels.c', 'shrink-kernels.c',
  'window-kernels.c')

# The text that the shader shares with the CPU kernel, in order.
shared_formulas = files('formulas.h', 'step.h', 'stages.h')

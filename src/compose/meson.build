engine_sources += files('compose.c', 'plan.c')
kernel_sources += files('pass-kernels.c')

# The text that the shader shares with the CPU kernel, in order.
shared_formulas = files('formulas.h', 'step.h')

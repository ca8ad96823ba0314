as_string = generator(find_program('sed'),
  arguments: ['-f', meson.current_source_dir() / 'as-string.sed', '@INPUT@'],
  output: '@PLAINNAME@.inc',
  capture: true)

engine_sources += files('composer.c')

gl_sources = files(
  'batch.c',
  'card.c',
  'context.c',
  'drawing.c',
  'gl-thread.c',
  'gpu.c',
  'program.c',
  'raster.c',
  'shaders.c',
  'slots.c',
)
gl_sources += as_string.process(
  '../compose/filters.h',
  '../compose/formulas.h',
  '../compose/halving.h',
  '../compose/step.h',
  'compose.comp',
  'dialect.glsl',
  'float.comp',
  'halve.comp',
  'layout.h',
  'scatter.comp',
  'slots.glsl',
)
epoxy = dependency('epoxy', include_type: 'system', required: get_option('gl'))
services += [
  {'found': epoxy.found(), 'sources': gl_sources, 'deps': [epoxy], 'absent': files('gpu-absent.c')},
]

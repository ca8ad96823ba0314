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
  'shaders.c',
  'slots.c',
)
gl_sources += as_string.process(
  '../compose/filters.h',
  '../compose/halving.h',
  '../compose/stages.h',
  'compose.comp',
  'float.comp',
  'halve.comp',
  'layout.h',
  'numbers.glsl',
  'scatter.comp',
  'slots.glsl',
)
epoxy = dependency('epoxy', include_type: 'system', required: get_option('gl'))
raster_sources = [
  files('program.c', 'raster.c'),
  as_string.process('../compose/formulas.h', '../compose/step.h', 'dialect.glsl'),
]
services += [
  {'found': epoxy.found(), 'sources': raster_sources, 'deps': [epoxy], 'absent': []},
  # WebGL has no compute shaders.
  {
    'found': epoxy.found() and not is_web,
    'sources': gl_sources,
    'deps': [epoxy],
    'absent': files('gpu-absent.c'),
  },
]

as_string = generator(find_program('sed'),
  arguments: ['-f', meson.current_source_dir() / 'as-string.sed', '@INPUT@'],
  output: '@PLAINNAME@.inc',
  capture: true)

engine_sources += files('program.c', 'raster.c')
engine_sources += as_string.process('../compose/formulas.h', '../compose/step.h', 'dialect.glsl')
engine_deps += dependency('epoxy', include_type: 'system')

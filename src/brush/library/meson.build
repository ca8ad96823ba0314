engine_sources += files('abr.c', 'abr-pictures.c', 'abr-preset.c', 'defaults.c', 'describe.c',
  'drawn-tips.c', 'dynamics.c', 'edit.c', 'file.c', 'find.c', 'gimp.c', 'grains.c', 'install.c',
  'library.c', 'lists.c', 'myb.c', 'native.c', 'outline.c', 'pictures.c', 'procreate.c',
  'sample-canvas.c', 'sheet.c', 'shorthands.c', 'sketch.c', 'stamps.c', 'thumbnails.c', 'tips.c')

mypaint_brushes = dependency('mypaint-brushes-2.0').get_variable('brushesdir')
engine_deps += [
  declare_dependency(compile_args: '-DSCU_MYPAINT_BRUSHES="@0@"'.format(mypaint_brushes)),
]

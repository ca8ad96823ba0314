engine_sources += files('arguments.c', 'overwrite.c', 'session.c', 'table.c')

engine_sources += files(
  'adjust-commands.c',
  'animation-commands.c',
  'brush-commands.c',
  'canvas-commands.c',
  'clipboard-commands.c',
  'descriptions.c',
  'effects-argument.c',
  'exchange-commands.c',
  'file-commands.c',
  'fill-commands.c',
  'layer-commands.c',
  'look-commands.c',
  'mask-commands.c',
  'painting-commands.c',
  'recovery.c',
  'render-commands.c',
  'select-commands.c',
  'stroke-commands.c',
  'tool.c',
  'transform-commands.c',
)

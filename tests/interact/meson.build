interact_rig_dep = declare_dependency(
  link_with: static_library('interact-rig', 'rig.c', 'rig-files.c', dependencies: pictures_dep))

test_suites += {'interact': {
  'sources': files(
    'adjustments.c',
    'animation.c',
    'brush.c',
    'library.c',
    'studio.c',
    'colors.c',
    'effects.c',
    'exports.c',
    'fill.c',
    'gallery.c',
    'gestures.c',
    'haste.c',
    'history.c',
    'imports.c',
    'layers.c',
    'lines.c',
    'pen.c',
    'preferences.c',
    'sandbox.c',
    'saving.c',
    'select.c',
    'shapes.c',
    'square.c',
    'text.c',
    'thumbnails.c',
    'transform.c',
  ),
  'deps': [interact_rig_dep],
}}

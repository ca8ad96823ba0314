interact_rig_dep = declare_dependency(
  link_with: static_library('interact-rig', 'rig.c', 'rig-files.c', dependencies: pictures_dep))

test_suites += {'interact': {
  'sources': files(
    'adjustments.c',
    'brush.c',
    'exports.c',
    'fill.c',
    'gallery.c',
    'gestures.c',
    'haste.c',
    'imports.c',
    'pen.c',
    'preferences.c',
    'saving.c',
    'select.c',
    'square.c',
    'transform.c',
  ),
  'deps': [interact_rig_dep],
}}

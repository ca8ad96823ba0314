interact_rig_dep = declare_dependency(
  link_with: static_library('interact-rig', 'rig.c', dependencies: pictures_dep))

test_suites += {'interact': {
  'sources': files(
    'adjustments.c',
    'brush.c',
    'fill.c',
    'gestures.c',
    'haste.c',
    'pen.c',
    'select.c',
    'square.c',
    'transform.c',
  ),
  'deps': [interact_rig_dep],
}}

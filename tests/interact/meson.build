interact_rig_dep = declare_dependency(
  link_with: static_library('interact-rig', 'rig.c', dependencies: pictures_dep))

test_suites += {'interact': {
  'sources': files(
    'brush.c',
  ),
  'deps': [interact_rig_dep],
}}

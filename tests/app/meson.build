rig_args = [
  '-DRIG_TABLET="@0@"'.format(meson.current_source_dir() / 'virtual-tablet'),
  '-DRIG_STUDIO="@0@"'.format(studio.full_path()),
]
rig_dep = declare_dependency(
  link_whole: static_library('rig', 'window.c', 'devices.c',
    c_args: rig_args,
    dependencies: [studio_base, dependency('x11'), pictures_dep]),
  dependencies: [studio_dep, interact_rig_dep, dependency('x11')])

test_suites += {'app': {
  'sources': files(
    'animation.c',
    'colors.c',
    'files.c',
    'input.c',
    'layers.c',
    'brushes.c',
    'shell.c',
    'sitting.c',
    'tools.c',
    'translations.c',
  ),
  'deps': [rig_dep],
  'needs': [studio],
}}

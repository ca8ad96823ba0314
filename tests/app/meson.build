rig_args = [
  '-DRIG_TABLET="@0@"'.format(meson.current_source_dir() / 'virtual-tablet'),
  '-DRIG_STUDIO="@0@"'.format(studio.full_path()),
]
rig_dep = declare_dependency(
  link_whole: static_library('rig', 'rig.c', 'rig-input.c',
    c_args: rig_args,
    include_directories: [support_includes, public_includes],
    dependencies: [studio_base, dependency('x11')] + public_deps),
  dependencies: [studio_dep, dependency('x11')])

test_suites += {'app': {
  'sources': files(
    'colors.c',
    'dialogs.c',
    'files.c',
    'gallery.c',
    'gestures.c',
    'haste.c',
    'journey.c',
    'panels.c',
    'pen.c',
    'tools.c',
    'translations.c',
  ),
  'deps': [rig_dep, declare_dependency(link_args: '-Wl,--wrap=studio_ask_to_save')],
  'needs': [studio],
}}

# From the bottom up. Each folder adds its C files, and its .ui and .css files are found by name.
studio_folders = [
  'widgets',
  'host',
  'panels',
  'canvas',
  'layers',
  'color',
  'animation',
  'brushes',
  'reference',
  'files',
  'gallery',
  'preferences',

  'window',
]
studio_sources = files('application.c')
foreach folder : studio_folders
  subdir(folder)
endforeach

studio_resources = gnome.compile_resources('studio-resources', 'studio.gresource.xml',
  source_dir: ['.', '../data/icons', '../data/desktop'] + studio_folders)

studio_base = declare_dependency(
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DSTUDIO_DATA_DIR="@0@"'.format(get_option('prefix') / get_option('datadir') / 'scumble'),
    '-DSTUDIO_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  ],
  include_directories: include_directories('.'),
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
    dependency('pangofc', include_type: 'system'),
    dependency('epoxy', include_type: 'system'),
  ])

# All but main(), so that the tests and benchmarks can open the real window too.
studio_dep = declare_dependency(
  link_whole: static_library('studio', studio_sources, studio_resources,
    include_directories: public_includes,
    dependencies: [studio_base] + public_deps),
  # GtkBuilder finds the widgets that .ui files name by their symbols.
  link_args: '-Wl,--export-dynamic',
  dependencies: studio_base)

app_sources = files('main.c')
app_deps = [studio_dep, scumble_dep]

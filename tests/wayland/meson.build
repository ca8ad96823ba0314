scanner = find_program('wayland-scanner', native: true)
protocol_folder = dependency('wayland-protocols', version: '>= 1.31').get_variable('pkgdatadir')
protocol_code = generator(scanner, output: '@BASENAME@.c',
  arguments: ['private-code', '@INPUT@', '@OUTPUT@'])
protocol_header = generator(scanner, output: '@BASENAME@-server.h',
  arguments: ['server-header', '@INPUT@', '@OUTPUT@'])
protocols = [
  protocol_folder / 'stable/viewporter/viewporter.xml',
  protocol_folder / 'stable/xdg-shell/xdg-shell.xml',
  protocol_folder / 'staging/fractional-scale/fractional-scale-v1.xml',
  protocol_folder / 'unstable/tablet/tablet-unstable-v2.xml',
]

test_suites += {'wayland': {
  'sources': files('compositor.c', 'desktop.c', 'pen.c', 'scales.c', 'seat.c')
    + [protocol_code.process(protocols), protocol_header.process(protocols)],
  'deps': [
    dependency('gio-2.0'),
    dependency('wayland-server'),
    dependency('xkbcommon'),
    declare_dependency(compile_args: '-DSTUDIO_PROGRAM="@0@"'.format(studio.full_path())),
  ],
  'needs': [studio],
}}

fuzz_sources = files(
  'fuzz.c',

  'brushes.c', '../brush/library/fixtures.c',
  'effects.c', '../effects/samples.c',
  'lines.c',
  'native.c',
  'layered.c', '../formats/layered/made-up.c',
  'palette.c',
  'png.c',
  'script.c',
)
if pango.found()
  fuzz_sources += files('text.c')
endif
if libtiff.found()
  fuzz_sources += files('tiff.c')
endif

test_suites += {'fuzz': {'sources': fuzz_sources + files('mutations.c'), 'deps': [zlib]}}

if get_option('libfuzzer')
  executable('libfuzzer', fuzz_sources, 'libfuzzer.c',
    dependencies: [pictures_dep, zlib],
    link_args: '-fsanitize=fuzzer')
endif

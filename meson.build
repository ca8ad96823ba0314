project('scumble', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
gnome = import('gnome')
is_web = host_machine.system() == 'emscripten'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Scumble"',
  '-DGETTEXT_PACKAGE="scumble"',
  '-DSCU_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-fno-math-errno',
  '-fopenmp-simd',  # the pragma alone, with no runtime
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wformat=2', '-Wundef',
  '-Wwrite-strings', '-Wfloat-conversion', '-Wpointer-arith', '-Wimplicit-fallthrough',
  '-Wno-missing-field-initializers',
  language: 'c')
if cc.get_id() in ['clang', 'emscripten']
  # It takes a variable that is only there for its cleanup to be unused.
  add_project_arguments('-Wno-unused-variable', '-Wno-pass-failed', language: 'c')
endif
if get_option('libfuzzer')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

# What the public headers need.
public_includes = include_directories('include')
public_deps = [
  dependency('glib-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('json-c', version: '>= 0.16', include_type: 'system'),
]
libm = is_web ? declare_dependency() : cc.find_library('m')

# Every program of such a build needs this.
thread_sanitizer_sources = (
  get_option('b_sanitize') == 'thread' ? files('tests/support/thread-sanitizer.c') : [])

subdir('src')
if is_web
  subdir('web/engine')
  if get_option('tests')
    subdir('tests')
    subdir('bench')
  endif
  subdir_done()
endif

# The programs are declared here so that they land at the top of the build folder.
subdir('cli')
scumble = executable('scumble', cli_sources, thread_sanitizer_sources,
  dependencies: cli_deps, install: true)
if get_option('studio')
  subdir('app')
  subdir('po')
  custom_target('manual', output: 'manual', depfile: 'manual.d',
    command: [find_program('tools/build-manual'), '@OUTPUT@', '@DEPFILE@'],
    install: true, install_dir: get_option('datadir') / 'scumble')
  if app_sources.length() > 0
    studio = executable('scumble-studio', app_sources, dependencies: app_deps, install: true)
  endif
endif
subdir('data')

if get_option('tests')
  subdir('tests/services')
endif
if get_option('tests') and has_every_service
  subdir('tests')
  subdir('bench')
endif

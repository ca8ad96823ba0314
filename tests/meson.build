# Each folder adds {'NAME': {'sources': ..., 'deps': ..., 'env': ..., 'needs': ...}}, which becomes
# the program test-NAME. Only the sources are required; 'needs' are programs that it runs.
test_suites = {}

if is_web
  subdir('web')
endif

support_includes = include_directories('.')
pictures_dep = declare_dependency(
  sources: thread_sanitizer_sources,
  link_with: static_library('pictures', 'support/pictures.c',
    dependencies: engine_dep, include_directories: support_includes),
  include_directories: support_includes,
  dependencies: engine_dep)
test_dep = declare_dependency(
  link_whole: static_library('test-support', 'support/test.c',
    c_args: '-DSCU_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    dependencies: pictures_dep.partial_dependency(compile_args: true, includes: true)),
  dependencies: pictures_dep)

foreach folder : ['base', 'tile', 'paper', 'compose', 'document', 'formats', 'formats/layered', 'brush',
                  'brush/pen', 'brush/library', 'lines', 'edit', 'shapes', 'gpu', 'display', 'effects', 'wet', 'text', 'store', 'book', 'command',
                  'interact', 'fuzz']
  subdir(folder)
endforeach
if is_web
  foreach name, suite : test_suites
    if name != 'gpu'
      test(name, find_program('node', native: true),
        args: [
          files('web/run-suite.mjs'),
          executable('test-' + name, suite['sources'], override_options: 'optimization=1',
            dependencies: [test_dep, node_dep] + suite.get('deps', [])),
        ],
        protocol: 'tap',
        timeout: 900)
    endif
  endforeach
  subdir_done()
endif

subdir('cli')
if get_option('studio')
  subdir('app')
  subdir('wayland')
endif

# GCC 12's sanitizers take a library's thread-local block that happens to start 16 bytes into a page
# for one of glibc 2.19, read its bounds from a header that is not there, and crash. The leak checker
# finds those blocks without the interceptor, as the loader allocated them.
no_tls_guess = 'intercept_tls_get_addr=0'

add_test_setup('checked', is_default: true, env: {
  'ASAN_OPTIONS': no_tls_guess,
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.txt',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'G_SLICE': 'always-malloc',  # or the leak checker cannot see into GLib
  'GIO_MODULE_DIR': '/nonexistent',  # GIO leaks a plug-in that is newer than its list of them
})

# tools/check-threads runs every suite but these, which only drive other programs or parsers.
not_for_threads = ['app', 'cli', 'fuzz']
add_test_setup('threads', env: {
  'TSAN_OPTIONS': 'halt_on_error=1:' + no_tls_guess,
  'G_SLICE': 'always-malloc',
})

foreach name, suite : test_suites
  test(name,
    executable('test-' + name, suite['sources'], dependencies: [test_dep] + suite.get('deps', [])),
    env: suite.get('env', {}),
    depends: [scumble] + suite.get('needs', []),
    suite: name in not_for_threads ? [] : ['threads'],
    protocol: 'tap',
    timeout: 600)
endforeach

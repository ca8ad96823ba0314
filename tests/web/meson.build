# The engine's suites as WebAssembly, for Node.js: tools/test-web runs them.
#
# A test that needs what a browser lacks still compiles, against this machine's headers. Its first
# call of such a function ends the program, and run-suite.mjs notes the test as skipped and goes on
# with the next. So a new test needs nothing done to it.
multiarch = run_command('cc', '-print-multiarch', check: true).stdout().strip()
host_headers = []
foreach folder : ['/usr/include/glib-2.0', '/usr/include', '/usr/include' / multiarch]
  host_headers += '-idirafter' + folder
endforeach
meson.override_dependency('gio-2.0', declare_dependency())

# Without the services that the browser supplies, which web/tests tries in the app.
engine_dep = declare_dependency(
  link_with: [engine] + kernels + static_library('no-gpu', '../../src/gpu/gpu-absent.c',
    include_directories: engine_includes, dependencies: engine_deps),
  include_directories: engine_includes,
  dependencies: engine_deps)

node_link_args = [
  '-O1', '--profiling-funcs', '-sENVIRONMENT=node', '-sNODERAWFS', '-sPROXY_TO_PTHREAD',
  '-sEXIT_RUNTIME', '-sINITIAL_MEMORY=2GB', '--pre-js', meson.current_source_dir() / 'environment.cjs',
  '-sERROR_ON_UNDEFINED_SYMBOLS=0', '-sWARN_ON_UNDEFINED_SYMBOLS=0',
] + stack_link_args

node_dep = declare_dependency(
  compile_args: host_headers + ['-include', meson.current_source_dir() / 'lacking.h'],
  link_args: node_link_args)

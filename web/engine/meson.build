# The module that the worker loads: engine.js and engine.wasm. A service that is defined here takes
# the place of the absent one. Functions written in JavaScript go in `web_libraries`.
web_sources = files('host.c', 'screen.c', 'storage.c')
web_sources += files('services/call.c', 'services/decoder.c', 'services/encoder.c',
  'services/jpeg-read.c', 'services/typesetter.c')
web_libraries = ['imports.js', 'services/imports.js']
# The worker calls these as they are, besides those that the sources above export.
web_exports = [
  'free', 'malloc', 'scu_gl_screen_free', 'scu_progress_cancel', 'scu_progress_unref',
  'scu_screen_free', 'scu_screen_new', 'scu_studio_activate', 'scu_studio_cursor',
  'scu_studio_dispatch', 'scu_studio_drop', 'scu_studio_free', 'scu_studio_is_idle',
  'scu_studio_open', 'scu_studio_resize', 'scu_studio_resume', 'scu_studio_set_margins',
  'scu_studio_tick',
]

stack_link_args = ['-sSTACK_SIZE=1MB', '-sDEFAULT_PTHREAD_STACK_SIZE=1MB']

engine_link_args = stack_link_args + [
  # The worker makes the heap, with the same first and greatest size, so that it never grows. Only a
  # module that could grow accepts heaps of several sizes.
  '-sALLOW_MEMORY_GROWTH', '-sINITIAL_MEMORY=64MB', '-sMAXIMUM_MEMORY=2GB',
  '-Wno-pthreads-mem-growth',
  '-O2', '--no-entry', '-sEXPORT_ES6', '-sENVIRONMENT=worker', '-sFORCE_FILESYSTEM',
  # More threads start as they are needed, but only once the worker is back in its event loop.
  '-sPTHREAD_POOL_SIZE=3', '-sPTHREAD_POOL_SIZE_STRICT=0',
  '-lGL', '-sMIN_WEBGL_VERSION=2', '-sMAX_WEBGL_VERSION=2', '-sGL_ENABLE_GET_PROC_ADDRESS=0',
  '-sEXPORTED_FUNCTIONS=_' + ',_'.join(web_exports),
  '-sEXPORTED_RUNTIME_METHODS=ENV,FS,GL,HEAPU8,UTF8ToString,stringToNewUTF8',
]
foreach library : web_libraries
  engine_link_args += ['--js-library', meson.current_source_dir() / library]
endforeach

executable('engine', web_sources,
  dependencies: engine_dep,
  link_args: engine_link_args,
  link_depends: web_libraries)

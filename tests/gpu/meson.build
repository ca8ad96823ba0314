# Software GL spends most of these tests building the same few shaders.
shader_cache = {'MESA_SHADER_CACHE_DIR': meson.current_build_dir()}

test_suites += {'gpu': {
  'sources': files('adjustments.c', 'agreement.c', 'kernel.c', 'layout.c', 'atlas.c', 'stacks.c', 'window.c',
                   '../display/watching.c'),
  'env': shader_cache + {'GALLIVM_PERF': 'nopt'},  # see would_crash_driver()
}}

# Each folder adds {'NAME': {'sources': ..., 'deps': ...}}, which becomes the program bench-NAME.
benchmarks = {}

bench_includes = include_directories('.')
bench_dep = declare_dependency(
  link_with: static_library('bench-support', 'support/measure.c',
    dependencies: pictures_dep.partial_dependency(compile_args: true, includes: true),
    include_directories: bench_includes),
  include_directories: bench_includes,
  dependencies: pictures_dep)

if is_web
  subdir('interact')
  subdir('web')
  foreach name, bench : benchmarks
    executable('bench-' + name, bench['sources'], dependencies: bench_dep, build_by_default: false,
      link_with: absent_services,
      link_args: stack_link_args + [
        '-O2', '--profiling-funcs', '-sEXPORT_ES6', '-sPROXY_TO_PTHREAD', '-sEXIT_RUNTIME',
        '-sINITIAL_MEMORY=2000MB',
      ])
  endforeach
  subdir_done()
endif

foreach folder : ['compose', 'formats', 'formats/layered', 'brush', 'brush/library', 'edit', 'lines', 'shapes', 'display', 'effects', 'wet', 'text', 'store',
                  'book', 'command', 'interact', 'web']
  subdir(folder)
endforeach
if get_option('studio')
  subdir('app')
endif

foreach name, bench : benchmarks
  executable('bench-' + name, bench['sources'], dependencies: [bench_dep] + bench.get('deps', []))
endforeach

# Each folder adds to these. A kernel source is compiled once for each vector width.
engine_sources = []
kernel_sources = []
engine_deps = public_deps + [libm]
# What a platform may lack: {'found': ..., 'sources': ..., 'deps': ..., 'absent': ...}. The `absent`
# sources define the same functions as the others, and fail with an error that says what is missing.
services = []
engine_includes = [public_includes, include_directories('.')]

# From the bottom up: a folder uses only those before it.
subdir('base')
subdir('io')
subdir('tile')
subdir('paper')
subdir('glaze')
subdir('compose')
subdir('effects')
subdir('text')
subdir('document')
subdir('formats')
subdir('look')
subdir('formats/layered')
subdir('exchange')
subdir('wet')
subdir('brush/pen')
subdir('brush')
subdir('brush/library')
subdir('lines')
subdir('edit')
subdir('shapes')
subdir('gpu')
subdir('display')
subdir('store')
subdir('book')
subdir('command')
subdir('interact')

tiers = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  # From GCC 13, ASan moves locals to a stack of its own that is not aligned for 512-bit stores.
  misaligns = cc.get_id() == 'gcc' and cc.version().version_compare('>= 13')
  aligned_stack = misaligns ? ['--param=asan-use-after-return=0'] : []
  tiers += {'avx2': ['-march=x86-64-v3'], 'avx512': ['-march=x86-64-v4'] + aligned_stack}
endif

kernels = []
foreach tier, flags : tiers
  kernels += static_library('kernels-' + tier, kernel_sources,
    c_args: flags + ['-DSCU_TIER=' + tier, '-ffp-contract=fast', '-fno-trapping-math'],
    include_directories: engine_includes,
    dependencies: engine_deps,
    gnu_symbol_visibility: 'hidden')
endforeach

engine = static_library('engine', engine_sources,
  include_directories: engine_includes,
  dependencies: engine_deps,
  gnu_symbol_visibility: 'hidden')

service_sources = []
service_deps = []
absent_sources = []
has_every_service = true
foreach service : services
  service_sources += service['found'] ? service['sources'] : service['absent']
  service_deps += service['found'] ? service['deps'] : []
  absent_sources += service['absent']
  has_every_service = has_every_service and service['found']
endforeach
chosen_services = static_library('services', service_sources,
  include_directories: engine_includes,
  dependencies: engine_deps + service_deps,
  gnu_symbol_visibility: 'hidden')
absent_services = static_library('absent-services', absent_sources,
  include_directories: engine_includes,
  dependencies: engine_deps,
  build_by_default: false)

# Tests and benchmarks see everything.
engine_dep = declare_dependency(
  link_with: [engine, chosen_services] + kernels,
  include_directories: engine_includes,
  dependencies: engine_deps + service_deps)
# For a program that brings services of its own: only those that it lacks are linked as absent.
bare_engine_dep = declare_dependency(
  link_whole: [engine] + kernels,
  link_with: absent_services,
  include_directories: engine_includes,
  dependencies: engine_deps)

if is_web
  subdir_done()
endif

libscumble = shared_library('scumble',
  link_whole: [engine, chosen_services] + kernels,
  dependencies: engine_deps + service_deps,
  version: meson.project_version(),
  install: true)

install_subdir('../include/scumble', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  name: 'scumble',
  description: 'The Scumble painting engine',
  libraries: ['-L${libdir}', '-lscumble'],
  requires: ['glib-2.0', 'json-c'])

# Front ends see the public interface alone.
scumble_dep = declare_dependency(
  link_with: libscumble,
  include_directories: public_includes,
  dependencies: public_deps + [libm])

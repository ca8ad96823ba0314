# These link the whole engine without any service's library, so they also fail if one leaks past its
# seam. They are the only tests of a build that lacks a service.
foreach name : ['absent', 'supplied']
  test('services-' + name,
    executable('test-services-' + name, name + '.c', '../support/test.c',
      c_args: '-DSCU_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
      include_directories: '..',
      dependencies: bare_engine_dep),
    protocol: 'tap')
endforeach

test_suites += {'cli': {
  'sources': files('assistant.c', 'autosaving.c', 'overwriting.c', 'program.c', 'subcommands.c'),
  'deps': [dependency('gio-2.0', include_type: 'system')],
}}

# Built here too, so that the warnings and the linter see them.
foreach example : ['canvas', 'paint']
  executable('example-' + example, '../../examples' / example + '.c', dependencies: scumble_dep)
endforeach

sanitizers = get_option('b_sanitize')
test('installed', find_program('installed'),
  args: [meson.project_build_root(), meson.project_source_root()]
    + (sanitizers == 'none' ? [] : ['-fsanitize=' + sanitizers]),
  protocol: 'tap',
  timeout: 120)

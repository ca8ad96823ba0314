cli_sources = files('commands.c', 'convert.c', 'inspect.c', 'main.c', 'mcp.c', 'options.c',
  'requests.c', 'run.c')
cli_deps = [scumble_dep]

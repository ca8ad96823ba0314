cli_sources = files('book.c', 'commands.c', 'convert.c', 'inspect.c', 'main.c', 'mcp.c', 'mcp-tools.c',
  'options.c', 'requests.c', 'run.c', 'serving.c', 'ticker.c')
cli_deps = [scumble_dep]

cli_sources = files('main.c')
cli_deps = [scumble_dep]

app_sources = []
app_deps = [scumble_dep]

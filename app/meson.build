app_sources = []

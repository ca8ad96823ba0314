# From the bottom up.
subdir('core')
subdir('tools')
subdir('input')
subdir('layers')
subdir('color')
subdir('animation')
subdir('brushes')

subdir('files')
subdir('gallery')
subdir('print')
subdir('preferences')

subdir('shell')
engine_sources += files('catalog.c', 'studio.c')

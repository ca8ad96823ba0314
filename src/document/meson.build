engine_sources += files('animation.c', 'change.c', 'document.c', 'extras.c', 'guides.c', 'hash.c',
  'history.c', 'layer.c', 'member-kinds.c', 'merge.c', 'painting.c', 'planning.c', 'selection.c', 'target.c', 'tree.c')
kernel_sources += files('limit-kernels.c')
engine_deps += dependency('libxxhash')
engine_sources += files('playback.c')

engine_sources += files('adjustment-kinds.c', 'adjustment-layer.c', 'blending-options.c',
  'animation.c', 'backdrop.c', 'change.c', 'document.c', 'extras.c',
  'flatten.c', 'guides.c', 'hash.c', 'history.c', 'layer.c', 'member-kinds.c', 'merge.c',
  'naming.c', 'painting.c', 'planning.c', 'selection.c', 'target.c', 'tree.c',
  'unfinished.c', 'wetness.c', 'board.c')
kernel_sources += files('backdrop-kernels.c', 'limit-kernels.c')
engine_deps += dependency('libxxhash')
engine_sources += files('playback.c')
engine_sources += files('effects-planning.c', 'layer-effects.c')
engine_sources += files('paper.c')
engine_sources += files('live-layer.c')
engine_sources += files('color-adjustments.c', 'color-lookup.c', 'drafts.c',
  'mask-path.c', 'hue-adjustments.c', 'tone-adjustments.c')
engine_sources += files('text-layer.c')
engine_sources += files('page.c')
engine_sources += files('light.c', 'relief.c')
kernel_sources += files('relief-kernels.c')
engine_sources += files('numbering.c')

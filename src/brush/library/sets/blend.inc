{"blend/soft", "Melts edges together, like a fingertip.", 0, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'tool': 'smudge', 'radius': 26, 'hardness': 0.35, 'dabs_per_actual_radius': 4, 'smudge': 1,"
 " 'smudge_length': 0.6, 'opaque': 0.7", FLOW_BY_PRESSURE},
{"blend/bristle", "Drags wet paint along in streaks.", 0, {SCU_TIP_BRISTLES}, SCU_GRAIN_NONE,
 DRAGGED "'tool': 'smudge', 'radius': 24, 'dabs_per_actual_radius': 8, 'smudge': 1,"
 " 'smudge_length': 0.88", FLOW_SOON},
{"blend/stump", "A paper stump that rubs dry media into the grain.", 0, {SCU_TIP_CHUNK},
 SCU_GRAIN_NONE,
 PAPER "'tool': 'smudge', 'radius': 18, 'dabs_per_actual_radius': 4, 'angle_jitter': 1, 'smudge': 1,"
 " 'smudge_length': 0.75, 'grain_depth': 0.8", FLOW_BY_PRESSURE},

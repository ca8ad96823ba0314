{"paint/gouache", "Flat, matt and opaque, with a dry edge.", 0xd9632f, {SCU_TIP_LOADED},
 SCU_GRAIN_NONE,
 PAPER DRAGGED TOOTH "'radius': 19, 'dabs_per_actual_radius': 10, 'grain_depth': 0.45,"
 " 'grain_pressure': 1, 'grain_softness': 0.4, 'smoothing': 0.15, 'relief': 0.07,"
 " 'grain_shift': true, 'pressure_curve': [0, 0.62, 0.95, 1, 1]",
 "'radius': {" FIRM "}, " FLOW_SOON},
{"paint/dry-bristle", "A hog brush with little paint on it.", 0x7a4423, {SCU_TIP_DRY_BRISTLES},
 SCU_GRAIN_NONE,
 PAPER DRAGGED TOOTH "'radius': 24, 'dabs_per_actual_radius': 10, 'opaque': 0.4,"
 " 'tip_order': 'pressure', 'pressure_curve': [0, 0.2, 0.38, 0.52, 0.65], 'grain_depth': 0.4,"
 " 'grain_pressure': 1, 'grain_softness': 0.5, 'smoothing': 0.15",
 "'radius': {" FIRM "}"},
{"paint/oil-flat", "Thick oil that picks up the paint under it and mixes as pigment does.",
 0x1f63c4, {SCU_TIP_LOADED}, SCU_GRAIN_NONE,
 PAPER DRAGGED TOOTH "'radius': 21, 'dabs_per_actual_radius': 12, 'relief': 0.36, 'smudge': 0.74,"
 " 'smudge_length': 0.89, 'paint_mode': 1, 'grain_depth': 0.35, 'grain_pressure': 1,"
 " 'grain_softness': 0.2, 'smoothing': 0.15, 'body': 1, 'pressure_curve': [0, 0.5, 0.85, 0.96, 1]",
 "'radius': {" FIRM "}, " FLOW_SOON},
{"paint/oil-round", "A pointed, wetter oil brush. Press lightly to blend.", 0xb8282c,
 {SCU_TIP_LOADED}, SCU_GRAIN_NONE,
 DRAGGED "'radius': 17, 'dabs_per_actual_radius': 12, 'relief': 0.27, 'smudge': 0.86,"
 " 'smudge_length': 0.84, 'paint_mode': 1, 'smoothing': 0.2, 'taper_start': 0.7, 'taper_end': 1,"
 " 'taper_size': 0.6, 'body': 1",
 "'radius': {" SUPPLE "}, 'smudge': {'pressure': [[0, 0], [1, -0.12]]}, " FLOW_SOON},
{"paint/palette-knife", "Slabs of paint that break up under a light hand.", 0x2c7a6b,
 {SCU_TIP_KNIFE}, SCU_GRAIN_NONE,
 PAPER TOOTH "'radius': 26, 'angle_source': 'initial-direction', 'dabs_per_actual_radius': 10,"
 " 'relief': 0.3, 'smudge': 0.55, 'smudge_length': 0.85, 'grain_scale': 1.8, 'grain_shift': true,"
 " 'grain_depth': 0.65, 'grain_pressure': 1, 'grain_softness': 0.04,"
 " 'pressure_curve': [0, 0.75, 1, 1, 1], 'body': 1", ""},
{"paint/scumble", "A thin, broken coat that lets the layer under it glow through.", 0x8a6fb5,
 {SCU_TIP_CHUNK}, SCU_GRAIN_NONE,
 PAPER TOOTH "'radius': 30, 'dabs_per_actual_radius': 3, 'opaque': 0.35, 'angle_jitter': 1,"
 " 'scatter': 0.06, 'grain_depth': 0.65, 'grain_pressure': 0.6, 'grain_softness': 0.8",
 "'radius': {" FIRM "}, " FLOW_FROM_FAINT},

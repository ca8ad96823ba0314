{"texture/hatching", "Quick, parallel pen strokes along your path.", 0x17151a, {SCU_TIP_HATCHES},
 SCU_GRAIN_NONE,
 DRAGGED "'radius': 36, 'dabs_per_actual_radius': 1.04, 'angle_jitter': 0.012, 'scatter': 0.03,"
 " 'smoothing': 0.3",
 "'radius': {'pressure': [[0, -0.03], [1, 0.2]]}"},
{"texture/cross-hatching", "Runs of strokes that cross each other, denser as you press.", 0x17151a,
 {SCU_TIP_CROSS_HATCHES}, SCU_GRAIN_NONE,
 "'radius': 44, 'dabs_per_actual_radius': 1, 'tip_order': 'cycle', 'angle_jitter': 0.025,"
 " 'scatter': 0.06, 'scatter_along': 0.06",
 "'dabs_per_actual_radius': {'pressure': [[0, 0], [0.5, 0.9], [1, 3.5]]}"},
{"texture/rake", "Six lines at once, for hatching that follows a form.", 0x17151a, {SCU_TIP_RAKE},
 SCU_GRAIN_NONE,
 DRAGGED "'radius': 20, 'dabs_per_actual_radius': 10, 'smoothing': 0.35, 'taper_end': 0.8,"
 " 'taper_size': 0.15, 'taper_opacity': 1",
 "'radius': {'pressure': [[0, -0.25], [1, 0.05]]}"},
{"texture/stipple", "Dots of ink, closer together as you press.", 0x17151a, {SCU_TIP_RAGGED},
 SCU_GRAIN_NONE,
 "'radius': 2.2, 'dabs_per_actual_radius': 0, 'dabs_per_basic_radius': 0.15, 'count': 2,"
 " 'offset_by_random': 6, 'scatter': 2, 'scatter_along': 2, 'angle_jitter': 1, 'size_jitter': 0.45",
 "'dabs_per_basic_radius': {'pressure': [[0, 0], [0.5, 0.6], [1, 2.6]]}"},
{"texture/line-screen", "An engraver's ruling, whose lines swell with pressure.", 0x17151a,
 {SCU_TIP_ROUND}, SCU_GRAIN_LINES,
 PRINTED "'radius': 24, 'grain_softness': 0.2", ""},
{"texture/grit", "Speckled shading, as in a screen print.", 0x27406b, {SCU_TIP_MIST}, SCU_GRAIN_GRIT,
 SCREEN "'radius': 56, 'dabs_per_actual_radius': 3, 'opaque': 0.5, 'grain_pressure': 1,"
 " 'grain_softness': 0.12",
 FLOW_BY_PRESSURE},
{"texture/mottle", "Soft blotches, for stone, plaster and old paper.", 0x7a5c3a, {SCU_TIP_MIST},
 SCU_GRAIN_MOTTLE,
 "'radius': 64, 'dabs_per_actual_radius': 3, 'opaque': 0.6, 'grain_anchor': 'stroke',"
 " 'grain_depth': 0.8, 'grain_shift': true",
 FLOW_BY_PRESSURE},

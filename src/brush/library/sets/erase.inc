{"erase/hard", "A clean, sharp edge.", 0, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'tool': 'erase', 'radius': 12, 'hardness': 1, 'dabs_per_actual_radius': 5", "'radius': {" FIRM
 "}"},
{"erase/soft", "Fades paint away by degrees.", 0, {SCU_TIP_MIST}, SCU_GRAIN_NONE,
 "'tool': 'erase', 'radius': 38, 'dabs_per_actual_radius': 4, 'opaque': 0.7", FLOW_BY_PRESSURE},
{"erase/kneaded", "Lifts paint from the peaks of the paper first.", 0, {SCU_TIP_CHUNK},
 SCU_GRAIN_NONE,
 PAPER TOOTH "'tool': 'erase', 'radius': 22, 'dabs_per_actual_radius': 3, 'opaque': 0.6,"
 " 'angle_jitter': 1, 'grain_scale': 1.3, 'grain_depth': 0.6, 'grain_pressure': 1,"
 " 'grain_softness': 0.7", FLOW_BY_PRESSURE},

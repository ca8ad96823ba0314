{"watercolor/wash", "A broad, clear wash that dries with a darker rim.", 0x1c66b8,
 {SCU_TIP_BLOT}, SCU_GRAIN_MOTTLE,
 "'radius': 38, 'dabs_per_actual_radius': 3, 'opaque': 0.42, 'angle_jitter': 1,"
 " 'size_jitter': 0.12, 'scatter': 0.03, 'opacity': 1, 'opacity_pressure': 0.25, 'wet_edge': 0.95,"
 " 'blend': 'multiply', 'grain_anchor': 'stroke', 'grain_depth': 0.55, 'grain_shift': true",
 "'radius': {" FIRM "}"},
{"watercolor/round", "A pointed sable for petals, leaves and glazes.", 0xc41a4c, {SCU_TIP_BLOT},
 SCU_GRAIN_MOTTLE,
 "'radius': 25, 'dabs_per_actual_radius': 4, 'angle_jitter': 1, 'wet_edge': 0.85,"
 " 'blend': 'multiply', 'grain_anchor': 'stroke', 'grain_scale': 0.8, 'grain_depth': 0.5,"
 " 'grain_shift': true, 'smoothing': 0.25, 'taper_end': 1.2, 'opaque': 0.36",
 "'radius': {" POINTED "}"},
{"watercolor/wet-in-wet", "Colour that blooms into damp paper.", 0x3f8a4f, {SCU_TIP_MIST},
 SCU_GRAIN_MOTTLE,
 "'radius': 54, 'dabs_per_actual_radius': 2.5, 'opaque': 0.9, 'size_jitter': 0.5, 'scatter': 0.14,"
 " 'opacity': 0.85, 'blend': 'multiply', 'grain_anchor': 'stroke', 'grain_mode': 'subtract',"
 " 'grain_scale': 0.7, 'grain_depth': 0.3, 'grain_shift': true, 'wet_edge': 0.1",
 "'radius': {" FIRM "}, " FLOW_FROM_FAINT},

{"ink/studio-pen", "A clean line that swells with pressure and tapers at its ends.", 0x111114,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'radius': 3.5, 'hardness': 1, 'dabs_per_actual_radius': 4, 'smoothing': 0.25,"
 " 'taper_start': 2.5, 'taper_end': 5, 'taper_size': 0.8",
 "'radius': {" SUPPLE "}"},
{"ink/technical-pen", "One width at any pressure, and a steady hand.", 0x111114, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 "'radius': 1.4, 'hardness': 1, 'dabs_per_actual_radius': 4, 'smoothing': 0.4", ""},
{"ink/brush-pen", "From a hairline to a broad black stroke.", 0x111114, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 "'radius': 10, 'hardness': 1, 'dabs_per_actual_radius': 5, 'smoothing': 0.35, 'taper_start': 1.2,"
 " 'taper_end': 2.5",
 "'radius': {" POINTED "}"},
{"ink/dry-brush", "Sumi ink on a brush that splits and runs dry as it lifts.", 0x111114,
 {SCU_TIP_DRY_BRISTLES}, SCU_GRAIN_NONE,
 "'paper': true, " DRAGGED TOOTH "'radius': 21, 'dabs_per_actual_radius': 10, 'tip_order': 'pressure',"
 " 'grain_depth': 0.35, 'grain_pressure': 1, 'grain_softness': 0.3, 'smoothing': 0.25,"
 " 'taper_end': 1.5, 'taper_size': 0.4, 'taper_pressure': 0.8,"
 " 'pressure_curve': [0, 0.18, 0.4, 0.62, 0.85], 'opaque': 0.8, 'grain_shift': true",
 "'radius': {'pressure': [[0, -0.8], [0.3, -0.25], [1, 0.1]]}"},
{"ink/calligraphy", "A broad nib, held at an angle.", 0x1b2247, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'radius': 10, 'hardness': 1, 'elliptical_dab_ratio': 7, 'elliptical_dab_angle': 140,"
 " 'dabs_per_actual_radius': 2.5, 'smoothing': 0.35",
 "'radius': {" FIRM "}"},
{"ink/halftone", "A printer's screen, whose dots grow with pressure.", 0x111114, {SCU_TIP_ROUND},
 SCU_GRAIN_DOTS,
 TOOTH "'radius': 24, 'hardness': 0.95, 'dabs_per_actual_radius': 3, 'grain_scale': 0.6,"
 " 'grain_depth': 0.9, 'grain_pressure': 0.55, 'grain_softness': 0.15", ""},
{"ink/pixel", "Single whole pixels.", 0x111114, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'radius': 0.5, 'pixel': true, 'hardness': 1, 'anti_aliasing': 0, 'dabs_per_actual_radius': 2,"
 " 'follows_dpi': false",
 ""},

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
{"ink/dip-pen", "A steel nib that spreads when pressed, thins with speed and catches on the paper.",
 0x1a1410, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 ROUGH_EDGED "'radius': 5.5, 'hardness': 0.8, 'dabs_per_actual_radius': 5, 'grain_depth': 0.5,"
 " 'elliptical_dab_ratio': 1.7, 'elliptical_dab_angle': 160, 'smoothing': 0.2",
 "'radius': {'pressure': [[0, -1.35], [0.45, -1], [0.75, -0.35], [1, 0.2]],"
 " 'speed1': [[0, 0.12], [4, -0.3]]}"},
{"ink/rough-liner", "A worn fibre tip, whose line trembles and frays.", 0x111114, {SCU_TIP_RAGGED},
 SCU_GRAIN_NONE,
 "'radius': 3.6, 'dabs_per_actual_radius': 2.2, 'angle_jitter': 1, 'size_jitter': 0.35,"
 " 'scatter': 0.13, 'smoothing': 0.15",
 "'radius': {" FIRM "}"},
{"ink/rough-brush", "A bold inker with a torn edge, which breaks up under a light hand.", 0x111114,
 {SCU_TIP_RAGGED}, SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 14, 'dabs_per_actual_radius': 3, 'angle_jitter': 1, 'size_jitter': 0.15,"
 " 'scatter': 0.04, 'grain_depth': 0.5, 'grain_pressure': 1, 'grain_softness': 0.12,"
 " 'smoothing': 0.25, 'taper_end': 1.5, 'taper_size': 0.6, 'taper_pressure': 0.6",
 "'radius': {" SUPPLE "}"},
{"ink/blotted-line", "Ink pressed off another sheet: a broken line with beads along it.", 0x111114,
 {SCU_TIP_RAGGED}, SCU_GRAIN_NONE,
 "'radius': 2.6, 'dabs_per_actual_radius': 0, 'dabs_per_basic_radius': 1.1, 'angle_jitter': 1,"
 " 'scatter': 0.1, 'scatter_along': 0.3, 'custom_input_slowness': 1.2, 'smoothing': 0.2",
 "'radius': {" FIRM ", 'custom': [[-1, -2], [-0.3, -0.6], [0, 0], [0.3, 0.7], [1, 1.5]]},"
 " 'custom_input': {'random': [[0, -1], [1, 1]]}"},
{"ink/ballpoint", "A thin, greasy line that skips when it is light.", 0x1c2f8f, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 1.7, 'hardness': 0.85, 'dabs_per_actual_radius': 3, 'opaque': 0.75,"
 " 'flow_jitter': 0.4, 'grain_depth': 0.5, 'grain_pressure': 0.8, 'grain_softness': 0.8,"
 " 'smoothing': 0.15",
 "'radius': {'pressure': [[0, -0.35], [1, 0]]}, " FLOW_FROM_FAINT},
{"ink/dry-brush", "Sumi ink on a brush that splits and runs dry as it lifts.", 0x111114,
 {SCU_TIP_DRY_BRISTLES}, SCU_GRAIN_NONE,
 DRAGGED TOOTH PAPER "'radius': 21, 'dabs_per_actual_radius': 10, 'tip_order': 'pressure',"
 " 'grain_depth': 0.42, 'grain_pressure': 1, 'grain_softness': 0.3, 'smoothing': 0.25,"
 " 'taper_end': 1.5, 'taper_size': 0.4, 'taper_pressure': 0.8,"
 " 'pressure_curve': [0, 0.18, 0.4, 0.62, 0.85], 'opaque': 0.8",
 "'radius': {'pressure': [[0, -0.8], [0.3, -0.25], [1, 0.1]]}"},
{"ink/calligraphy", "A broad nib, held at an angle.", 0x1b2247, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'radius': 10, 'hardness': 1, 'elliptical_dab_ratio': 7, 'elliptical_dab_angle': 140,"
 " 'dabs_per_actual_radius': 2.5, 'smoothing': 0.35",
 "'radius': {" FIRM "}"},
{"ink/halftone", "A printer's screen, whose dots grow with pressure.", 0x111114, {SCU_TIP_ROUND},
 SCU_GRAIN_DOTS, PRINTED "'radius': 24, 'grain_softness': 0.25", ""},
{"ink/pixel", "Single whole pixels.", 0x111114, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'radius': 0.5, 'pixel': true, 'hardness': 1, 'anti_aliasing': 0, 'dabs_per_actual_radius': 2,"
 " 'follows_dpi': false",
 ""},

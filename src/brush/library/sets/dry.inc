{"dry/vine-charcoal", "Dusty, silvery charcoal. Tilt it to use its side.", 0x1c1a19,
 {SCU_TIP_CHUNK}, SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 12, 'dabs_per_actual_radius': 3, 'opaque': 0.42, 'angle_jitter': 1,"
 " 'scatter': 0.06, 'size_jitter': 0.25, 'grain_depth': 0.52, 'grain_pressure': 0.25,"
 " 'grain_tilt': 0.01, 'grain_softness': 1",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.9) "}, " FLOW_BY_PRESSURE},
{"dry/compressed-charcoal", "A square stick of dense, crumbling black.", 0x0d0c0c,
 {SCU_TIP_CRUMBS}, SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 15, 'dabs_per_actual_radius': 5, 'angle': 30, 'roundness': 0.75,"
 " 'flip_x': 'random', 'flip_y': 'random', 'scatter': 0.04, 'grain_depth': 0.62,"
 " 'grain_pressure': 0.45, 'grain_tilt': 0.02, 'grain_softness': 1",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.8) "}, " FLOW_FROM_FAINT},
{"dry/charcoal-pencil", "A sharp, matt black line that snags on the tooth.", 0x121010,
 {SCU_TIP_CRUMBS}, SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 5, 'dabs_per_actual_radius': 3.5, 'angle_jitter': 1, 'scatter': 0.05,"
 " 'grain_depth': 0.64, 'grain_pressure': 0.5, 'grain_softness': 0.8, 'smoothing': 0.1",
 "'radius': {" SUPPLE ", " ON_ITS_SIDE(1.5) "}, " FLOW_FROM_FAINT ", " PALER_ON_ITS_SIDE(-0.5)},
{"dry/conte", "A hard, square crayon: crisp along its edge, and broad across it.", 0x9c3f24,
 {SCU_TIP_STICK}, SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 12, 'angle': 50, 'dabs_per_actual_radius': 9, 'opaque': 0.9,"
 " 'grain_depth': 0.62, 'grain_pressure': 0.5, 'grain_softness': 0.9",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.9) "}, " FLOW_FROM_FAINT},
{"dry/soft-pastel", "Powdery colour that fills the tooth as you press.", 0xd9577e, {SCU_TIP_CRUMBS},
 SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 24, 'dabs_per_actual_radius': 4, 'opaque': 0.75, 'angle_jitter': 1,"
 " 'scatter': 0.04, 'brightness_jitter': 0.05, 'grain_depth': 0.64, 'grain_pressure': 0.6,"
 " 'grain_tilt': 0.04, 'grain_softness': 0.9",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.5) "}, " FLOW_FROM_FAINT},
{"dry/oil-pastel", "Thick, greasy colour that drags a little of what it crosses.", 0xe07b1a,
 {SCU_TIP_LOADED}, SCU_GRAIN_NONE,
 DRAGGED TOOTH PAPER "'radius': 14, 'dabs_per_actual_radius': 6, 'scatter': 0.03, 'relief': 0.1,"
 " 'smudge': 0.4, 'smudge_length': 0.7, 'body': 1, 'grain_depth': 0.7, 'grain_pressure': 0.8,"
 " 'grain_softness': 0.3",
 "'radius': {" FIRM "}, " FLOW_SOON},
{"dry/chalk", "A blunt stick whose mark is pitted all the way through.", 0x3f6fa8,
 {SCU_TIP_CHUNK, SCU_TIP_SPONGE}, SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 14, 'dabs_per_actual_radius': 4, 'opaque': 0.8, 'angle': -20,"
 " 'roundness': 0.8, 'flip_x': 'random', 'flip_y': 'random', 'grain_depth': 0.55,"
 " 'grain_pressure': 0.6, 'grain_softness': 0.9, 'dual': {'radius': 26,"
 " 'dabs_per_actual_radius': 2.5, 'angle_jitter': 1, 'scatter': 0.1}",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.5) "}, " FLOW_FROM_FAINT},
{"dry/crayon", "Wax that skips the paper's hollows.", 0x2f8f3e, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 8, 'hardness': 0.85, 'dabs_per_actual_radius': 3, 'opaque': 0.55,"
 " 'offset_by_random': 0.08, 'grain_depth': 0.64, 'grain_pressure': 0.52, 'grain_tilt': 0.05,"
 " 'grain_softness': 0.5",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.8) "}, " FLOW_SOON},

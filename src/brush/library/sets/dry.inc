{"dry/vine-charcoal", "Dusty, silvery charcoal on laid paper. Tilt it to use its side.",
 0x1c1a19, {SCU_TIP_CHUNK}, SCU_GRAIN_NONE,
 "'paper': true, " TOOTH "'radius': 12, 'dabs_per_actual_radius': 3, 'opaque': 0.55, 'angle_jitter': 1,"
 " 'scatter': 0.06, 'size_jitter': 0.25, 'grain_depth': 0.65, 'grain_pressure': 0.5,"
 " 'grain_tilt': 0.05, 'grain_softness': 1",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.9) "}, " FLOW_BY_PRESSURE},
{"dry/compressed-charcoal", "A square stick of dense, crumbling black.", 0x0d0c0c,
 {SCU_TIP_CHUNK}, SCU_GRAIN_NONE,
 "'paper': true, " TOOTH "'radius': 11, 'dabs_per_actual_radius': 4, 'angle': 30, 'roundness': 0.7,"
 " 'flip_x': 'random', 'flip_y': 'random', 'scatter': 0.1, 'grain_depth': 0.66,"
 " 'grain_pressure': 0.55, 'grain_tilt': 0.05, 'grain_softness': 1, 'grain_scale': 1.2,"
 " 'opaque': 0.9",
 "'radius': {" FIRM ", " ON_ITS_SIDE(1) "}, " FLOW_SOON},
{"dry/soft-pastel", "Powdery colour on toothy paper.", 0xd9577e, {SCU_TIP_CHUNK}, SCU_GRAIN_NONE,
 "'paper': true, " TOOTH "'radius': 19, 'dabs_per_actual_radius': 3.5, 'opaque': 0.6, 'angle_jitter': 1,"
 " 'scatter': 0.05, 'brightness_jitter': 0.06, 'grain_depth': 0.6, 'grain_pressure': 0.55,"
 " 'grain_tilt': 0.05, 'grain_softness': 1, 'grain_scale': 0.8",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.6) "}, " FLOW_SOON},
{"dry/chalk", "A blunt stick whose mark is pitted all the way through.", 0x9a4426,
 {SCU_TIP_CHUNK, SCU_TIP_SPONGE}, SCU_GRAIN_NONE,
 "'paper': true, " TOOTH "'radius': 14, 'dabs_per_actual_radius': 4, 'opaque': 0.8, 'angle': -20, 'roundness': 0.8,"
 " 'flip_x': 'random', 'flip_y': 'random', 'grain_depth': 0.55, 'grain_pressure': 0.7,"
 " 'grain_softness': 0.9, 'dual': {'radius': 26, 'dabs_per_actual_radius': 2.5, 'angle_jitter': 1,"
 " 'scatter': 0.1}",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.5) "}, " FLOW_FROM_FAINT},
{"dry/crayon", "Wax that skips the paper's hollows.", 0x2f8f3e, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'paper': true, " TOOTH "'radius': 8, 'hardness': 0.7, 'dabs_per_actual_radius': 3, 'opaque': 0.6,"
 " 'offset_by_random': 0.08, 'grain_depth': 0.55, 'grain_pressure': 0.65, 'grain_tilt': 0.05,"
 " 'grain_softness': 0.5, 'grain_scale': 0.8",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.8) "}, " FLOW_SOON},

/* The dabs of these only say where the brush has been. The wash does the rest: see src/wet/. */

/* A firm, slightly uneven outline, and paint that pales under a light hand. */
#define SABLE                                                                                      \
    "'dabs_per_actual_radius': 5, 'opaque': 0.9, 'angle_jitter': 1, 'blend': 'multiply', "

{"watercolor/wash", "A broad, clear wash. Strokes laid while it is wet run together.", 0x1c66b8,
 {SCU_TIP_BLOT}, SCU_GRAIN_NONE,
 SABLE "'radius': 38, 'size_jitter': 0.06, 'opacity_pressure': 0.7, 'wet_edge': 0.5, 'water': 0.9,"
 " 'concentration': 0.6, 'granulation': 0.25, 'mottle': 0.07",
 "'radius': {" FIRM "}"},
{"watercolor/round", "A pointed sable for petals, leaves and glazes.", 0xc41a4c, {SCU_TIP_BLOT},
 SCU_GRAIN_NONE,
 SABLE "'radius': 25, 'opacity_pressure': 0.3, 'wet_edge': 0.55, 'smoothing': 0.25,"
 " 'taper_end': 1.2, 'water': 0.7, 'concentration': 0.7, 'granulation': 0.15, 'mottle': 0.55",
 "'radius': {" POINTED "}"},
{"watercolor/wet-in-wet", "Strong colour that blooms, with water of its own to do so on dry paper.",
 0x3f8a4f, {SCU_TIP_MIST}, SCU_GRAIN_NONE,
 "'radius': 54, 'dabs_per_actual_radius': 3, 'opaque': 0.9, 'size_jitter': 0.3, 'scatter': 0.08,"
 " 'blend': 'multiply', 'water': 0.8, 'concentration': 0.9, 'granulation': 0.25, 'bleed': 1,"
 " 'mottle': 0.4",
 "'radius': {" FIRM "}, " FLOW_FROM_FAINT},
{"watercolor/mop", "A great load of thin colour, for skies. It pools, and dries slowly.", 0x4a7fb5,
 {SCU_TIP_BLOT}, SCU_GRAIN_NONE,
 SABLE "'radius': 90, 'size_jitter': 0.12, 'scatter': 0.02, 'opacity_pressure': 0.7,"
 " 'wet_edge': 0.6, 'water': 1.4, 'concentration': 0.4, 'granulation': 0.3, 'mottle': 0.3",
 "'radius': {" SUPPLE "}"},
{"watercolor/flat", "A square-ended glaze that stays where it is put.", 0xd98e1f, {SCU_TIP_CHISEL},
 SCU_GRAIN_NONE,
 "'radius': 40, 'angle_source': 'initial-direction', 'dabs_per_actual_radius': 10, 'paper': true, "
 TOOTH "'grain_anchor': 'stroke', 'grain_depth': 0.75, 'grain_pressure': 1, 'grain_softness': 0.2,"
 " 'blend': 'multiply', 'smoothing': 0.2, 'wet_edge': 0.4, 'water': 0.45, 'concentration': 0.5,"
 " 'granulation': 0.1, 'mottle': 0.25",
 FLOW_SOON},
{"watercolor/granulating", "A heavy mineral colour that settles in the paper's tooth.", 0x3348a8,
 {SCU_TIP_BLOT}, SCU_GRAIN_NONE,
 SABLE "'radius': 44, 'size_jitter': 0.1, 'opacity_pressure': 0.7, 'wet_edge': 0.4, 'water': 1.1,"
 " 'concentration': 0.6, 'granulation': 0.85, 'mottle': 0.45",
 "'radius': {" FIRM "}"},
{"watercolor/rigger", "Long, fine hairs for twigs, grass and rigging.", 0x4a3526, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 "'radius': 4.5, 'hardness': 0.85, 'dabs_per_actual_radius': 4, 'smoothing': 0.45, 'taper_end': 6,"
 " 'taper_size': 0.85, 'blend': 'multiply', 'opacity_pressure': 0.4, 'wet_edge': 0.25,"
 " 'water': 0.45, 'concentration': 0.9, 'granulation': 0.15, 'mottle': 0.6",
 "'radius': {" SUPPLE "}"},
{"watercolor/dry-brush", "Little water, so that it skips the paper's hollows and leaves a sparkle.",
 0x6b4a2b, {SCU_TIP_BRISTLES}, SCU_GRAIN_NONE,
 DRAGGED TOOTH "'radius': 36, 'dabs_per_actual_radius': 8, 'opaque': 0.7, 'paper': true,"
 " 'grain_depth': 0.85, 'grain_pressure': 0.7, 'grain_softness': 0.25, 'blend': 'multiply',"
 " 'smoothing': 0.15, 'wet_edge': 0.1, 'water': 0.15, 'concentration': 0.9, 'granulation': 0.2,"
 " 'mottle': 0.6",
 "'radius': {" FIRM "}"},
{"watercolor/sumi-ink", "Black ink that feathers into the paper as it soaks in.", 0x17171a,
 {SCU_TIP_MIST}, SCU_GRAIN_NONE,
 "'radius': 38, 'dabs_per_actual_radius': 4, 'opaque': 0.9, 'smoothing': 0.3,"
 " 'taper_end': 1.5, 'blend': 'multiply', 'wet_edge': 0.1, 'water': 0.5, 'concentration': 1,"
 " 'granulation': 0.1, 'bleed': 0.9, 'mottle': 0.6",
 "'radius': {" POINTED "}"},
{"watercolor/dip-pen", "A line of wet ink, which runs if water touches it before it dries.",
 0x2a1c16, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'radius': 2.8, 'hardness': 0.95, 'dabs_per_actual_radius': 4, 'smoothing': 0.25,"
 " 'taper_end': 3, 'taper_size': 0.6, 'blend': 'multiply', 'wet_edge': 0.15, 'water': 0.9,"
 " 'concentration': 1.2, 'granulation': 0.05, 'mottle': 0.4",
 "'radius': {" SUPPLE "}"},
{"watercolor/spatter", "Drops flicked from a wet brush. They bloom where the paper is wet.",
 0x8a2f4f, {SCU_TIP_DROPS}, SCU_GRAIN_NONE,
 "'radius': 80, 'dabs_per_actual_radius': 0.7, 'angle_jitter': 1, 'size_jitter': 0.5,"
 " 'scatter': 0.2, 'scatter_along': 0.2, 'blend': 'multiply', 'wet_edge': 0.6, 'water': 1,"
 " 'concentration': 0.7, 'granulation': 0.2, 'mottle': 0.7",
 "'radius': {" FIRM "}"},
{"watercolor/water", "Clean water: it wets the paper, softens an edge, or makes a backrun.", 0,
 {SCU_TIP_BLOT}, SCU_GRAIN_NONE,
 SABLE "'radius': 50, 'size_jitter': 0.1, 'wet_edge': 0.4, 'water': 1.1, 'concentration': 0,"
 " 'lift': 0.1",
 "'radius': {" SUPPLE "}"},
{"watercolor/lift", "A damp, stiff brush that scrubs dry paint back towards the paper.", 0,
 {SCU_TIP_MIST}, SCU_GRAIN_NONE,
 "'radius': 36, 'dabs_per_actual_radius': 4, 'opaque': 0.8, 'water': 0.3, 'concentration': 0,"
 " 'bleed': 1, 'lift': 0.75, 'absorb': 0.85",
 "'radius': {" FIRM "}, " FLOW_SOON},
{"watercolor/blot", "A crumpled tissue that soaks up wet paint, as for clouds.", 0,
 {SCU_TIP_SPONGE}, SCU_GRAIN_NONE,
 "'radius': 60, 'dabs_per_actual_radius': 1.5, 'opaque': 0.9, 'angle_jitter': 1,"
 " 'size_jitter': 0.3, 'scatter': 0.1, 'concentration': 0, 'absorb': 0.8",
 "'radius': {" FIRM "}, " FLOW_SOON},
{"watercolor/salt", "Grains that grow pale stars in a wash, best once its shine has gone.", 0,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'radius': 3.5, 'hardness': 1, 'dabs_per_actual_radius': 0.5, 'opaque_linearize': 0,"
 " 'scatter': 9, 'scatter_along': 5, 'size_jitter': 0.65, 'concentration': 0, 'salt': 0.25",
 "'radius': {" FIRM "}"},

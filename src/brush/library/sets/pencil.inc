/* Graphite reaches the hollows of the paper too, only more slowly. A ramp as wide as all the
 * heights, and a flow that takes several dabs to build up, keep the grain soft. */
#define GRAPHITE TOOTH PAPER "'grain_softness': 1, 'dabs_per_actual_radius': 3, "
#define FLOW_OF_LEAD                                                                               \
    "'opaque_multiply': {'pressure': [[0, -1], [0.3, -0.76], [0.65, -0.42], [1, 0]]}"

{"pencil/HB", "A graphite pencil for sketching. Tilt it to shade.", 0x2e2e33, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 GRAPHITE "'radius': 2.2, 'hardness': 0.7, 'opaque': 0.5, 'grain_depth': 0.47,"
 " 'grain_pressure': 0.2, 'grain_tilt': 0.02, 'smoothing': 0.1",
 "'radius': {" FIRM ", " ON_ITS_SIDE(2) "}, " FLOW_OF_LEAD ", " PALER_ON_ITS_SIDE(-0.34)},
{"pencil/2H", "A hard, silvery lead for laying out. It never gets dark.", 0x3a3b42, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 GRAPHITE "'radius': 1.6, 'hardness': 0.8, 'opaque': 0.6, 'opacity': 0.55, 'grain_depth': 0.42,"
 " 'grain_pressure': 0.3, 'smoothing': 0.1",
 "'radius': {'pressure': [[0, -0.2], [1, 0]], " ON_ITS_SIDE(2) "}, " FLOW_OF_LEAD ", "
 PALER_ON_ITS_SIDE(-0.4)},
{"pencil/6B", "Soft, dark, creamy graphite. Tilt it to shade.", 0x1d1d21, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 GRAPHITE "'radius': 5, 'hardness': 0.62, 'opaque': 0.64, 'grain_depth': 0.42,"
 " 'grain_pressure': 0.3, 'offset_by_random': 0.08",
 "'radius': {" FIRM ", " ON_ITS_SIDE(1.4) "}, " FLOW_OF_LEAD ", " PALER_ON_ITS_SIDE(-0.4)},
{"pencil/mechanical", "A fine, even lead.", 0x35353b, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 GRAPHITE "'radius': 1.2, 'hardness': 0.8, 'opaque': 0.6, 'grain_depth': 0.48,"
 " 'grain_pressure': 0.4, 'smoothing': 0.15",
 FLOW_FROM_FAINT},
{"pencil/colored", "Waxy colour that builds up in layers, and burnishes. Tilt it to shade.", 0xc2362b,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 GRAPHITE "'radius': 3.6, 'hardness': 0.7, 'opaque': 0.56, 'grain_depth': 0.42,"
 " 'grain_pressure': 0.45, 'grain_tilt': 0.02",
 "'radius': {" FIRM ", " ON_ITS_SIDE(1.6) "}, " FLOW_OF_LEAD ", " PALER_ON_ITS_SIDE(-0.36)},
{"pencil/graphite-stick", "The flat of a woodless stick: broad, streaked planes of tone.", 0x26262b,
 {SCU_TIP_STICK}, SCU_GRAIN_NONE,
 TOOTH PAPER "'radius': 24, 'angle': 35, 'dabs_per_actual_radius': 12, 'opaque': 0.42,"
 " 'grain_softness': 1, 'grain_depth': 0.48, 'grain_pressure': 0.25",
 FLOW_OF_LEAD},
{"pencil/powder", "Graphite dust on a chamois, for the softest shading.", 0x26262b, {SCU_TIP_MIST},
 SCU_GRAIN_NONE,
 PAPER "'radius': 48, 'dabs_per_actual_radius': 3, 'opaque': 0.36, 'grain_depth': 0.4",
 "'radius': {" FIRM "}, " FLOW_OF_LEAD},

{"pencil/HB", "A graphite pencil for sketching. Tilt it to shade.", 0x2e2e33, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 "'paper': true, " TOOTH "'radius': 2, 'hardness': 0.7, 'dabs_per_actual_radius': 3, 'opaque': 0.5,"
 " 'grain_depth': 0.6, 'grain_pressure': 0.45, 'grain_tilt': 0.05, 'grain_softness': 1,"
 " 'smoothing': 0.1",
 "'radius': {" FIRM ", " ON_ITS_SIDE(2) "}, " FLOW_FROM_FAINT ", " PALER_ON_ITS_SIDE(-0.4)},
{"pencil/6B", "Soft, dark graphite. Tilt it to shade.", 0x1d1d21, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'paper': true, " TOOTH "'radius': 4, 'hardness': 0.6, 'dabs_per_actual_radius': 3, 'opaque': 0.9,"
 " 'grain_depth': 0.66, 'grain_pressure': 0.5, 'grain_tilt': 0.05, 'grain_softness': 1,"
 " 'offset_by_random': 0.12",
 "'radius': {" FIRM ", " ON_ITS_SIDE(1.6) "}, " FLOW_FROM_FAINT ", " PALER_ON_ITS_SIDE(-0.6)},
{"pencil/mechanical", "A fine, even lead.", 0x35353b, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'paper': true, " TOOTH "'radius': 1.1, 'hardness': 0.8, 'dabs_per_actual_radius': 3, 'opaque': 0.5,"
 " 'grain_depth': 0.55, 'grain_pressure': 0.5, 'grain_softness': 1, 'smoothing': 0.15",
 FLOW_FROM_FAINT},
{"pencil/colored", "Waxy colour that builds up in layers. Tilt it to shade.", 0xc2362b,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'paper': true, " TOOTH "'radius': 3, 'hardness': 0.7, 'dabs_per_actual_radius': 3, 'opaque': 0.6,"
 " 'grain_depth': 0.62, 'grain_pressure': 0.55, 'grain_tilt': 0.05, 'grain_softness': 0.9",
 "'radius': {" FIRM ", " ON_ITS_SIDE(1.6) "}, " FLOW_FROM_FAINT ", " PALER_ON_ITS_SIDE(-0.42)},

{"spray/soft-airbrush", "A smooth mist that goes on building while the pen rests.", 0x3b3f9e,
 {SCU_TIP_MIST}, SCU_GRAIN_NONE,
 "'radius': 44, 'dabs_per_actual_radius': 4, 'dabs_per_second': 15, 'opaque': 0.3",
 FLOW_BY_PRESSURE},
{"spray/hard-airbrush", "A round with a firm edge, whose pressure sets its opacity.", 0xb5482a,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'radius': 22, 'hardness': 0.8, 'dabs_per_actual_radius': 5, 'opaque': 0.6,"
 " 'opacity_pressure': 1, 'pressure_curve': [0, 0.4, 0.72, 0.92, 1]", ""},
{"spray/spray-can", "A dense middle in a halo of specks.", 0xd12f7a, {SCU_TIP_SPRAY},
 SCU_GRAIN_NONE,
 "'radius': 38, 'dabs_per_actual_radius': 8, 'dabs_per_second': 20, 'angle_jitter': 1,"
 " 'scatter': 0.02", "'radius': {" FIRM "}, " FLOW_SOON},
{"spray/spatter", "Drops flicked from a loaded brush.", 0x16161c, {SCU_TIP_DROPS}, SCU_GRAIN_NONE,
 "'radius': 44, 'dabs_per_actual_radius': 1.3, 'angle_jitter': 1, 'size_jitter': 0.4,"
 " 'scatter': 0.12, 'scatter_along': 0.2", "'radius': {" FIRM "}"},
{"spray/sponge", "Dabs of open texture, for foliage and stone.", 0x55772a, {SCU_TIP_SPONGE},
 SCU_GRAIN_NONE,
 "'radius': 36, 'dabs_per_actual_radius': 1.2, 'opaque': 0.9, 'angle_jitter': 1,"
 " 'size_jitter': 0.3, 'scatter': 0.12, 'hue_jitter': 0.03, 'brightness_jitter': 0.1",
 "'radius': {" FIRM "}, " FLOW_SOON},

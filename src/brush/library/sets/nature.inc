{"nature/hair", "A lock of fine strands that gathers to a point.", 0x5a3319, {SCU_TIP_STRANDS},
 SCU_GRAIN_NONE,
 DRAGGED "'radius': 26, 'dabs_per_actual_radius': 14, 'opaque': 0.7, 'relief': 0.5,"
 " 'smoothing': 0.4, 'taper_start': 0.8, 'taper_end': 2.5, 'taper_size': 0.7, 'taper_opacity': 0.85",
 "'radius': {" FIRM "}, " FLOW_FROM_FAINT},
{"nature/fur", "Short hairs that lie the way you stroke.", 0x9a6a3a, {SCU_TIP_FUR}, SCU_GRAIN_NONE,
 DRAGGED "'radius': 40, 'dabs_per_actual_radius': 3.5, 'relief': 0.6, 'angle_jitter': 0.05,"
 " 'scatter': 0.14, 'size_jitter': 0.3, 'flip_y': 'random', 'brightness_jitter': 0.05",
 "'radius': {" FIRM "}, " FLOW_SOON},
{"nature/grass", "Upright blades in tufts, taller as you press.", 0x4f8a2b, {SCU_TIP_GRASS},
 SCU_GRAIN_NONE,
 "'radius': 42, 'dabs_per_actual_radius': 4.5, 'relief': 0.6, 'angle_jitter': 0.05,"
 " 'scatter': 0.08, 'size_jitter': 0.4, 'flip_x': 'random', 'hue_jitter': 0.04,"
 " 'brightness_jitter': 0.08",
 "'radius': {" SUPPLE "}"},
{"nature/leaves", "Single leaves, scattered, each of its own shade.", 0x5c8f2e, {SCU_TIP_LEAF},
 SCU_GRAIN_NONE,
 "'radius': 24, 'dabs_per_actual_radius': 1, 'count': 2, 'relief': 0.7, 'angle_jitter': 1,"
 " 'scatter': 0.7, 'scatter_along': 0.3, 'size_jitter': 0.45, 'roundness_jitter': 0.35,"
 " 'hue_jitter': 0.06, 'brightness_jitter': 0.15",
 "'radius': {" FIRM "}"},
{"nature/foliage", "Clumps of small leaves, lit from above, for bushes and crowns.", 0x3f7432,
 {SCU_TIP_FOLIAGE}, SCU_GRAIN_NONE,
 "'radius': 54, 'dabs_per_actual_radius': 1.4, 'relief': 0.55, 'angle_jitter': 0.1, 'scatter': 0.2,"
 " 'size_jitter': 0.35, 'flip_x': 'random', 'hue_jitter': 0.04, 'brightness_jitter': 0.07",
 "'radius': {" FIRM "}"},
{"nature/pine", "A twig with its needles.", 0x2c5e42, {SCU_TIP_NEEDLES}, SCU_GRAIN_NONE,
 DRAGGED "'radius': 28, 'dabs_per_actual_radius': 1.5, 'relief': 0.6, 'angle_jitter': 0.025,"
 " 'flip_y': 'random', 'brightness_jitter': 0.05, 'smoothing': 0.3",
 "'radius': {" FIRM "}"},
{"nature/clouds", "Billows with bright tops. Press lightly for wisps.", 0x8fa9cc, {SCU_TIP_CLOUD},
 SCU_GRAIN_NONE,
 "'radius': 70, 'dabs_per_actual_radius': 2.2, 'opaque': 0.8, 'relief': 0.6, 'angle_jitter': 0.08,"
 " 'scatter': 0.1, 'size_jitter': 0.5, 'flip_x': 'random'",
 "'radius': {" FIRM "}, " FLOW_BY_PRESSURE},
{"nature/stars", "Points of light, a few of them with rays.", 0x2b3f8c, {SCU_TIP_STARS},
 SCU_GRAIN_NONE,
 "'radius': 56, 'dabs_per_actual_radius': 1, 'scatter': 0.25, 'scatter_along': 0.2,"
 " 'size_jitter': 0.4, 'flip_x': 'random', 'flip_y': 'random'",
 "'radius': {" FIRM "}"},

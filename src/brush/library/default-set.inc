/* The built-in brushes, as the rows of the table in defaults.c. */

{"pencil/HB", "A graphite pencil for sketching. Tilt it to shade.", 0x2e2e33, {SCU_TIP_ROUND},
 SCU_GRAIN_PAPER,
 TOOTH "'radius': 2, 'hardness': 0.7, 'dabs_per_actual_radius': 3, 'opaque': 0.5,"
 " 'grain_depth': 0.6, 'grain_pressure': 0.45, 'grain_tilt': 0.05, 'grain_softness': 1,"
 " 'smoothing': 0.1",
 "'radius': {" FIRM ", " ON_ITS_SIDE(2) "}, " FLOW_FROM_FAINT ", " PALER_ON_ITS_SIDE(-0.4)},
{"pencil/6B", "Soft, dark graphite. Tilt it to shade.", 0x1d1d21, {SCU_TIP_ROUND}, SCU_GRAIN_PAPER,
 TOOTH "'radius': 4, 'hardness': 0.6, 'dabs_per_actual_radius': 3, 'opaque': 0.9,"
 " 'grain_depth': 0.66, 'grain_pressure': 0.5, 'grain_tilt': 0.05, 'grain_softness': 1,"
 " 'offset_by_random': 0.12",
 "'radius': {" FIRM ", " ON_ITS_SIDE(1.6) "}, " FLOW_FROM_FAINT ", " PALER_ON_ITS_SIDE(-0.6)},
{"pencil/mechanical", "A fine, even lead.", 0x35353b, {SCU_TIP_ROUND}, SCU_GRAIN_PAPER,
 TOOTH "'radius': 1.1, 'hardness': 0.8, 'dabs_per_actual_radius': 3, 'opaque': 0.5,"
 " 'grain_depth': 0.55, 'grain_pressure': 0.5, 'grain_softness': 1, 'smoothing': 0.15",
 FLOW_FROM_FAINT},
{"pencil/colored", "Waxy colour that builds up in layers. Tilt it to shade.", 0xc2362b,
 {SCU_TIP_ROUND}, SCU_GRAIN_PAPER,
 TOOTH "'radius': 3, 'hardness': 0.7, 'dabs_per_actual_radius': 3, 'opaque': 0.6,"
 " 'grain_depth': 0.62, 'grain_pressure': 0.55, 'grain_tilt': 0.05, 'grain_softness': 0.9",
 "'radius': {" FIRM ", " ON_ITS_SIDE(1.6) "}, " FLOW_FROM_FAINT ", " PALER_ON_ITS_SIDE(-0.42)},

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
 {SCU_TIP_DRY_BRISTLES}, SCU_GRAIN_PAPER,
 DRAGGED TOOTH "'radius': 21, 'dabs_per_actual_radius': 10, 'tip_order': 'pressure',"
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
 "'radius': 0.5, 'pixel': true, 'hardness': 1, 'anti_aliasing': 0, 'dabs_per_actual_radius': 2",
 ""},

{"marker/chisel", "An alcohol marker: flat, clear colour that darkens where strokes overlap.",
 0x1a9aa8, {SCU_TIP_CHISEL}, SCU_GRAIN_PAPER,
 "'radius': 17, 'angle': 25, 'dabs_per_actual_radius': 10, 'opaque': 0.6, 'opacity': 0.7,"
 " 'blend': 'multiply', 'grain_anchor': 'stroke', 'grain_depth': 0.08, 'smoothing': 0.2,"
 " 'opacity_pressure': 0.15, 'wet_edge': 0.12",
 ""},
{"marker/felt-tip", "A bullet tip that bleeds a little into the paper.", 0x6a34a8,
 {SCU_TIP_ROUND}, SCU_GRAIN_PAPER,
 "'radius': 5, 'hardness': 0.8, 'dabs_per_actual_radius': 4, 'opaque': 0.55, 'opacity': 0.92,"
 " 'blend': 'multiply', 'grain_mode': 'subtract', 'grain_depth': 0.5, 'smoothing': 0.2",
 "'radius': {'pressure': [[0, -0.2], [1, 0.05]]}, " FLOW_SOON},
{"marker/highlighter", "Bright and clear, so that what is under it still shows.", 0xf5e400,
 {SCU_TIP_CHISEL}, SCU_GRAIN_NONE,
 "'radius': 15, 'angle': 8, 'dabs_per_actual_radius': 10, 'opacity': 0.65, 'blend': 'multiply',"
 " 'smoothing': 0.4", ""},

{"dry/vine-charcoal", "Dusty, silvery charcoal on laid paper. Tilt it to use its side.",
 0x1c1a19, {SCU_TIP_CHUNK}, SCU_GRAIN_LAID,
 TOOTH "'radius': 12, 'dabs_per_actual_radius': 3, 'opaque': 0.55, 'angle_jitter': 1,"
 " 'scatter': 0.06, 'size_jitter': 0.25, 'grain_depth': 0.65, 'grain_pressure': 0.5,"
 " 'grain_tilt': 0.05, 'grain_softness': 1",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.9) "}, " FLOW_BY_PRESSURE},
{"dry/compressed-charcoal", "A square stick of dense, crumbling black.", 0x0d0c0c,
 {SCU_TIP_CHUNK}, SCU_GRAIN_LAID,
 TOOTH "'radius': 11, 'dabs_per_actual_radius': 4, 'angle': 30, 'roundness': 0.7,"
 " 'flip_x': 'random', 'flip_y': 'random', 'scatter': 0.1, 'grain_depth': 0.66,"
 " 'grain_pressure': 0.55, 'grain_tilt': 0.05, 'grain_softness': 1, 'grain_scale': 1.2,"
 " 'opaque': 0.9",
 "'radius': {" FIRM ", " ON_ITS_SIDE(1) "}, " FLOW_SOON},
{"dry/soft-pastel", "Powdery colour on toothy paper.", 0xd9577e, {SCU_TIP_CHUNK}, SCU_GRAIN_ROUGH,
 TOOTH "'radius': 19, 'dabs_per_actual_radius': 3.5, 'opaque': 0.6, 'angle_jitter': 1,"
 " 'scatter': 0.05, 'brightness_jitter': 0.06, 'grain_depth': 0.6, 'grain_pressure': 0.55,"
 " 'grain_tilt': 0.05, 'grain_softness': 1, 'grain_scale': 0.8",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.6) "}, " FLOW_SOON},
{"dry/chalk", "A blunt stick whose mark is pitted all the way through.", 0x9a4426,
 {SCU_TIP_CHUNK, SCU_TIP_SPONGE}, SCU_GRAIN_PAPER,
 TOOTH "'radius': 14, 'dabs_per_actual_radius': 4, 'opaque': 0.8, 'angle': -20, 'roundness': 0.8,"
 " 'flip_x': 'random', 'flip_y': 'random', 'grain_depth': 0.55, 'grain_pressure': 0.7,"
 " 'grain_softness': 0.9, 'dual': {'radius': 26, 'dabs_per_actual_radius': 2.5, 'angle_jitter': 1,"
 " 'scatter': 0.1}",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.5) "}, " FLOW_FROM_FAINT},
{"dry/crayon", "Wax that skips the paper's hollows.", 0x2f8f3e, {SCU_TIP_ROUND}, SCU_GRAIN_ROUGH,
 TOOTH "'radius': 8, 'hardness': 0.7, 'dabs_per_actual_radius': 3, 'opaque': 0.6,"
 " 'offset_by_random': 0.08, 'grain_depth': 0.55, 'grain_pressure': 0.65, 'grain_tilt': 0.05,"
 " 'grain_softness': 0.5, 'grain_scale': 0.8",
 "'radius': {" FIRM ", " ON_ITS_SIDE(0.8) "}, " FLOW_SOON},

{"paint/gouache", "Flat, matt and opaque, with a dry edge.", 0xd9632f, {SCU_TIP_LOADED},
 SCU_GRAIN_ROUGH,
 DRAGGED TOOTH "'radius': 19, 'dabs_per_actual_radius': 10, 'grain_depth': 0.45,"
 " 'grain_pressure': 1, 'grain_softness': 0.4, 'smoothing': 0.15, 'relief': 0.07,"
 " 'grain_shift': true, 'pressure_curve': [0, 0.62, 0.95, 1, 1]",
 "'radius': {" FIRM "}, " FLOW_SOON},
{"paint/dry-bristle", "A hog brush with little paint on it.", 0x7a4423, {SCU_TIP_DRY_BRISTLES},
 SCU_GRAIN_WEAVE,
 DRAGGED TOOTH "'radius': 24, 'dabs_per_actual_radius': 10, 'opaque': 0.4,"
 " 'tip_order': 'pressure', 'pressure_curve': [0, 0.2, 0.38, 0.52, 0.65], 'grain_depth': 0.4,"
 " 'grain_pressure': 1, 'grain_softness': 0.5, 'smoothing': 0.15",
 "'radius': {" FIRM "}"},
{"paint/oil-flat", "Thick oil that picks up the paint under it and mixes as pigment does.",
 0x1f63c4, {SCU_TIP_LOADED}, SCU_GRAIN_WEAVE,
 DRAGGED TOOTH "'radius': 21, 'dabs_per_actual_radius': 12, 'relief': 0.36, 'smudge': 0.74,"
 " 'smudge_length': 0.89, 'paint_mode': 1, 'grain_depth': 0.35, 'grain_pressure': 1,"
 " 'grain_softness': 0.2, 'smoothing': 0.15, 'body': 1, 'pressure_curve': [0, 0.5, 0.85, 0.96, 1]",
 "'radius': {" FIRM "}, " FLOW_SOON},
{"paint/oil-round", "A pointed, wetter oil brush. Press lightly to blend.", 0xb8282c,
 {SCU_TIP_LOADED}, SCU_GRAIN_NONE,
 DRAGGED "'radius': 17, 'dabs_per_actual_radius': 12, 'relief': 0.27, 'smudge': 0.86,"
 " 'smudge_length': 0.84, 'paint_mode': 1, 'smoothing': 0.2, 'taper_start': 0.7, 'taper_end': 1,"
 " 'taper_size': 0.6, 'body': 1",
 "'radius': {" SUPPLE "}, 'smudge': {'pressure': [[0, 0], [1, -0.12]]}, " FLOW_SOON},
{"paint/palette-knife", "Slabs of paint that break up under a light hand.", 0x2c7a6b,
 {SCU_TIP_KNIFE}, SCU_GRAIN_ROUGH,
 TOOTH "'radius': 26, 'angle_source': 'initial-direction', 'dabs_per_actual_radius': 10,"
 " 'relief': 0.3, 'smudge': 0.55, 'smudge_length': 0.85, 'grain_scale': 1.8, 'grain_shift': true,"
 " 'grain_depth': 0.65, 'grain_pressure': 1, 'grain_softness': 0.04,"
 " 'pressure_curve': [0, 0.75, 1, 1, 1], 'body': 1", ""},
{"paint/scumble", "A thin, broken coat that lets the layer under it glow through.", 0x8a6fb5,
 {SCU_TIP_CHUNK}, SCU_GRAIN_WEAVE,
 TOOTH "'radius': 30, 'dabs_per_actual_radius': 3, 'opaque': 0.35, 'angle_jitter': 1,"
 " 'scatter': 0.06, 'grain_depth': 0.65, 'grain_pressure': 0.6, 'grain_softness': 0.8",
 "'radius': {" FIRM "}, " FLOW_FROM_FAINT},

{"watercolor/wash", "A broad, clear wash that dries with a darker rim.", 0x1c66b8,
 {SCU_TIP_BLOT}, SCU_GRAIN_WASH,
 "'radius': 38, 'dabs_per_actual_radius': 3, 'opaque': 0.42, 'angle_jitter': 1,"
 " 'size_jitter': 0.12, 'scatter': 0.03, 'opacity': 1, 'opacity_pressure': 0.25, 'wet_edge': 0.95,"
 " 'blend': 'multiply', 'grain_anchor': 'stroke', 'grain_depth': 0.55, 'grain_shift': true",
 "'radius': {" FIRM "}"},
{"watercolor/round", "A pointed sable for petals, leaves and glazes.", 0xc41a4c, {SCU_TIP_BLOT},
 SCU_GRAIN_WASH,
 "'radius': 25, 'dabs_per_actual_radius': 4, 'angle_jitter': 1, 'wet_edge': 0.85,"
 " 'blend': 'multiply', 'grain_anchor': 'stroke', 'grain_scale': 0.8, 'grain_depth': 0.5,"
 " 'grain_shift': true, 'smoothing': 0.25, 'taper_end': 1.2, 'opaque': 0.36",
 "'radius': {" POINTED "}"},
{"watercolor/wet-in-wet", "Colour that blooms into damp paper.", 0x3f8a4f, {SCU_TIP_MIST},
 SCU_GRAIN_WASH,
 "'radius': 54, 'dabs_per_actual_radius': 2.5, 'opaque': 0.9, 'size_jitter': 0.5, 'scatter': 0.14,"
 " 'opacity': 0.85, 'blend': 'multiply', 'grain_anchor': 'stroke', 'grain_mode': 'subtract',"
 " 'grain_scale': 0.7, 'grain_depth': 0.3, 'grain_shift': true, 'wet_edge': 0.1",
 "'radius': {" FIRM "}, " FLOW_FROM_FAINT},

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

{"blend/soft", "Melts edges together, like a fingertip.", 0, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'tool': 'smudge', 'radius': 26, 'hardness': 0.35, 'dabs_per_actual_radius': 4, 'smudge': 1,"
 " 'smudge_length': 0.6, 'opaque': 0.7", FLOW_BY_PRESSURE},
{"blend/bristle", "Drags wet paint along in streaks.", 0, {SCU_TIP_BRISTLES}, SCU_GRAIN_NONE,
 DRAGGED "'tool': 'smudge', 'radius': 24, 'dabs_per_actual_radius': 8, 'smudge': 1,"
 " 'smudge_length': 0.88", FLOW_SOON},
{"blend/stump", "A paper stump that rubs dry media into the grain.", 0, {SCU_TIP_CHUNK},
 SCU_GRAIN_PAPER,
 "'tool': 'smudge', 'radius': 18, 'dabs_per_actual_radius': 4, 'angle_jitter': 1, 'smudge': 1,"
 " 'smudge_length': 0.75, 'grain_depth': 0.8", FLOW_BY_PRESSURE},

{"erase/hard", "A clean, sharp edge.", 0, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'tool': 'erase', 'radius': 12, 'hardness': 1, 'dabs_per_actual_radius': 5", "'radius': {" FIRM
 "}"},
{"erase/soft", "Fades paint away by degrees.", 0, {SCU_TIP_MIST}, SCU_GRAIN_NONE,
 "'tool': 'erase', 'radius': 38, 'dabs_per_actual_radius': 4, 'opaque': 0.7", FLOW_BY_PRESSURE},
{"erase/kneaded", "Lifts paint from the peaks of the paper first.", 0, {SCU_TIP_CHUNK},
 SCU_GRAIN_PAPER,
 TOOTH "'tool': 'erase', 'radius': 22, 'dabs_per_actual_radius': 3, 'opaque': 0.6,"
 " 'angle_jitter': 1, 'grain_scale': 1.3, 'grain_depth': 0.6, 'grain_pressure': 1,"
 " 'grain_softness': 0.7", FLOW_BY_PRESSURE},

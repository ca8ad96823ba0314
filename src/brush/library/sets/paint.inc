/* Oil, acrylic and gouache: loaded brushes, whose settings are in brush/bristle-settings.h. */

#define LOADED "'bristles': true, 'paper': true, 'angle_source': 'direction', 'smoothing': 0.15, "
/* A flat spreads only a little under pressure. */
#define STIFF "'radius': {'pressure': [[0, -0.22], [0.5, -0.05], [1, 0.06]]}"

{"paint/oil-round", "A pointed brush of buttery oil. Press lightly to blend.", 0xb8282c,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 20, 'load': 20, 'pickup': 0.46, 'carry': 1, 'thickness': 0.5, 'gloss': 0.7,"
 " 'furrows': 0.45, 'bristle_size': 0.3, 'bristle_tip': 1",
 "'radius': {" SUPPLE "}"},
{"paint/oil-flat", "A hog flat, for square touches that pick up the paint under them.", 0x1f63c4,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 28, 'load': 11, 'pickup': 0.34, 'thickness': 0.4, 'gloss': 0.65,"
 " 'furrows': 0.55, 'bristle_size': 0.4, 'bristle_tip': 0.05, 'thinned': 0.07", STIFF},
{"paint/oil-filbert", "A flat with rounded corners, whose strokes melt into one another.",
 0xd9962b, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 26, 'load': 12, 'pickup': 0.45, 'carry': 1.2, 'thickness': 0.3, 'gloss': 0.6,"
 " 'furrows': 0.4, 'bristle_size': 0.25, 'bristle_tip': 0.65, 'banks': 0.35, 'thinned': 0.08",
 "'radius': {" FIRM "}"},
{"paint/oil-fan", "Splayed tufts for grass, hair and feathered edges.", 0x4a7a35, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 LOADED "'radius': 42, 'load': 12, 'dryness': 0.5, 'thinned': 0.2, 'pickup': 0.25, 'thickness': 0.14,"
 " 'furrows': 0.5, 'bristle_size': 0.03, 'bristle_gaps': 1, 'bristle_tip': 0.6, 'banks': 0,"
 " 'plough': 0.4, 'scrape': 0, 'grain_depth': 0.5, 'grain_softness': 0.8",
 "'radius': {" FIRM "}"},
{"paint/rigger", "Long, soft hair and fluid paint, for lines and signatures.", 0x3a2418,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 5, 'load': 110, 'pickup': 0.12, 'carry': 4, 'thickness': 0.55, 'gloss': 0.75,"
 " 'furrows': 0.1, 'bristle_size': 0.1, 'bristle_tip': 1, 'banks': 0.15, 'plough': 0.5,"
 " 'scrape': 0, 'grain_depth': 0.5, 'smoothing': 0.35",
 "'radius': {" SUPPLE "}"},
{"paint/impasto", "Stiff paint straight from the tube, in deep ridges that catch the light.",
 0xe8b422, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 28, 'load': 9, 'pickup': 0.22, 'thickness': 1.05, 'gloss': 0.8,"
 " 'furrows': 0.75, 'bristle_size': 0.7, 'bristle_tip': 0.55, 'banks': 0.7, 'scrape': 0.4,"
 " 'streaks': 0.3",
 "'radius': {" FIRM "}"},
{"paint/block-in", "A broad brush of thinned oil, which leaves the weave showing.", 0x9a5a2c,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 60, 'load': 14, 'pickup': 0.4, 'thickness': 0.025, 'gloss': 0.35,"
 " 'furrows': 0.5, 'bristle_size': 0.2, 'bristle_tip': 0.15, 'banks': 0.3, 'streaks': 0.3,"
 " 'thinned': 0.55, 'dryness': 0.15, 'grain_softness': 1", STIFF},
{"paint/glaze", "A thin, glossy film of colour that follows the ridges under it.", 0xa3203f,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 44, 'load': 40, 'pickup': 0, 'thickness': 0, 'gloss': 0.85, 'plough': 0,"
 " 'furrows': 0.2, 'bristle_size': 0.1, 'bristle_tip': 0.7, 'bristle_feather': 0.45, 'banks': 0,"
 " 'opaque': 0.42, 'thinned': 0.5, 'grain_softness': 1",
 "'radius': {" FIRM "}, " FLOW_FROM_FAINT},
{"paint/dry-bristle", "A hog brush with little paint on it.", 0x7a4423, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 LOADED "'radius': 28, 'load': 14, 'dryness': 0.55, 'pickup': 0.08, 'thickness': 0.4,"
 " 'gloss': 0.4, 'furrows': 0.6, 'bristle_size': 0.2, 'bristle_gaps': 0.55, 'bristle_tip': 0.25,"
 " 'banks': 0, 'plough': 0.1, 'scrape': 0, 'grain_depth': 0.7, 'grain_softness': 0.45", STIFF},
{"paint/scumble", "A dry, broken coat that catches on the weave and on earlier ridges.", 0x8a6fb5,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 40, 'load': 40, 'dryness': 0.75, 'pickup': 0, 'thickness': 0.4, 'gloss': 0.3,"
 " 'furrows': 0.15, 'bristle_size': 0.3, 'bristle_tip': 0.9, 'bristle_feather': 0.2, 'banks': 0,"
 " 'plough': 0, 'scrape': 0, 'grain_softness': 0.6",
 "'radius': {" FIRM "}"},
{"paint/palette-knife", "Smooth slabs with sharp lips, which break up under a light hand.",
 0x2c7a6b, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 36, 'load': 8, 'pickup': 0.35, 'carry': 2, 'thickness': 0.55, 'gloss': 0.8,"
 " 'furrows': 0.03, 'bristle_size': 0.6, 'bristle_tip': 0, 'banks': 1.5, 'plough': 1,"
 " 'scrape': 0.45, 'angle': 22, 'roundness': 0.15, 'grain_softness': 0.08", STIFF},
{"paint/scraper", "A bare blade that scrapes paint flat, and thin.", 0, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 LOADED "'tool': 'smudge', 'radius': 36, 'load': 0, 'pickup': 0.6, 'carry': 0.5, 'furrows': 0.02,"
 " 'bristle_tip': 0, 'banks': 0.8, 'plough': 1, 'scrape': 1, 'grain_depth': 0.6", STIFF},
{"paint/acrylic", "A springy synthetic flat. Its satin paint dries too fast to be picked up.",
 0xe0452f, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 26, 'load': 18, 'pickup': 0.04, 'thickness': 0.22, 'gloss': 0.5,"
 " 'furrows': 0.25, 'bristle_size': 0.12, 'bristle_tip': 0.1, 'banks': 0.7, 'plough': 0.45,"
 " 'scrape': 0.1, 'streaks': 0.15", STIFF},
{"paint/acrylic-round", "Smooth, even acrylic on a round that keeps its point.", 0x1596a8,
 {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 LOADED "'radius': 16, 'load': 36, 'pickup': 0.04, 'thickness': 0.3, 'gloss': 0.55,"
 " 'furrows': 0.14, 'bristle_size': 0.12, 'bristle_tip': 1, 'banks': 0.5, 'plough': 0.45,"
 " 'scrape': 0.1, 'streaks': 0.1, 'smoothing': 0.25",
 "'radius': {" SUPPLE "}"},
{"paint/gouache", "Flat, matt and opaque, with a dry edge.", 0xd9632f, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 LOADED "'radius': 24, 'load': 20, 'pickup': 0.1, 'carry': 1, 'thickness': 0.018, 'gloss': 0,"
 " 'furrows': 0.16, 'bristle_size': 0.06, 'bristle_tip': 0.2, 'banks': 0.9, 'plough': 0.3,"
 " 'thinned': 0.1, 'streaks': 0.11, 'grain_softness': 0.4",
 "'radius': {" FIRM "}"},
{"paint/gouache-round", "Creamy, matt colour from a pointed sable.", 0x35638f, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 LOADED "'radius': 16, 'load': 40, 'pickup': 0.08, 'carry': 1, 'thickness': 0.025, 'gloss': 0,"
 " 'furrows': 0.12, 'bristle_size': 0.1, 'bristle_tip': 1, 'banks': 0.9, 'plough': 0.3,"
 " 'thinned': 0.06, 'streaks': 0.1, 'grain_softness': 0.4, 'smoothing': 0.25",
 "'radius': {" POINTED "}"},

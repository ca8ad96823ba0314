/* Blenders. All mix as paint does; those with bristles also work its height. */

#define UNLOADED LOADED "'tool': 'smudge', 'load': 0, "

{"blend/soft", "Melts edges together, like a fingertip.", 0, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 "'tool': 'smudge', 'mixing': 'paint', 'radius': 26, 'hardness': 0.35,"
 " 'dabs_per_actual_radius': 4, 'smudge': 1, 'smudge_length': 0.6, 'opaque': 0.7",
 FLOW_BY_PRESSURE},
{"blend/bristle", "Drags wet paint along in streaks.", 0, {SCU_TIP_ROUND}, SCU_GRAIN_NONE,
 UNLOADED "'radius': 26, 'pickup': 0.85, 'carry': 1, 'furrows': 0.55, 'bristle_size': 0.25,"
 " 'bristle_feather': 0.15, 'scrape': 0.04, 'banks': 0.5, 'grain_depth': 0.5,"
 " 'grain_softness': 0.8",
 "'radius': {" FIRM "}, " FLOW_SOON},
{"blend/stump", "A paper stump that rubs dry media into the grain.", 0, {SCU_TIP_CHUNK},
 SCU_GRAIN_NONE,
 "'tool': 'smudge', 'mixing': 'paint', 'paper': true, 'radius': 18, 'dabs_per_actual_radius': 4,"
 " 'angle_jitter': 1, 'smudge': 1, 'smudge_length': 0.75, 'grain_depth': 0.8", FLOW_BY_PRESSURE},
{"blend/mop", "Soft badger hair that fuses colours and smooths their ridges.", 0, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 UNLOADED "'radius': 44, 'pickup': 0.8, 'carry': 0.45, 'furrows': 0.06, 'bristle_size': 0.05,"
 " 'bristle_tip': 1, 'bristle_feather': 0.8, 'plough': 0.7, 'scrape': 0, 'banks': 0,"
 " 'grain_depth': 0.2, 'grain_softness': 1",
 FLOW_FROM_FAINT},
{"blend/fan", "A dry fan that feathers one colour into the next.", 0, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 UNLOADED "'radius': 42, 'pickup': 0.7, 'carry': 0.9, 'dryness': 0.55, 'furrows': 0.5,"
 " 'bristle_size': 0.04, 'bristle_gaps': 0.85, 'bristle_tip': 0.6, 'bristle_feather': 0.2,"
 " 'plough': 0.35, 'scrape': 0, 'banks': 0, 'grain_depth': 0.3, 'grain_softness': 1",
 FLOW_SOON},
{"blend/mixing-knife", "Folds colours together, first marbled and then even.", 0, {SCU_TIP_ROUND},
 SCU_GRAIN_NONE,
 UNLOADED "'radius': 32, 'pickup': 0.95, 'carry': 2, 'furrows': 0.12, 'bristle_size': 0.7,"
 " 'bristle_tip': 0.4, 'bristle_feather': 0.03, 'plough': 1, 'scrape': 0.02, 'banks': 2,"
 " 'grain_depth': 0.3", STIFF},

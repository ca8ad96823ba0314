/* What turns each kind of adjustment into stages, for the table in adjustment-kinds.c. */
#pragma once

#include "document/adjustment-kinds.h"

/* Given a complete description. */
typedef bool ScuAdjustmentCompiler(json_object *description, ScuAdjustment *adjustment,
                                   GError **error);

ScuAdjustmentCompiler scu_compile_curves, scu_compile_levels, scu_compile_brightness_contrast,
    scu_compile_exposure, scu_compile_invert, scu_compile_posterize, scu_compile_threshold,
    scu_compile_gradient_map;
ScuAdjustmentCompiler scu_compile_hsb, scu_compile_hue_saturation, scu_compile_vibrance;
ScuAdjustmentCompiler scu_compile_balance, scu_compile_black_white, scu_compile_photo_filter,
    scu_compile_channel_mixer, scu_compile_selective_color;
ScuAdjustmentCompiler scu_compile_color_lookup;

#define SCU_SIGNED_SHARE .min = -1, .max = 1

/* A number or a flag, or 0 if the description lacks it. */
double scu_setting(json_object *description, const char *name);
/* Of the ranges in scu_color_range_names. */
bool scu_changes_range(json_object *description, int range);
int scu_count_changed_ranges(json_object *description);

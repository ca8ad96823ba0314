/* The kinds of adjustment and fill. A description is a JSON object with a "kind" and that kind's
 * settings, which are also the arguments of the command adjust.KIND. */
#pragma once

#include "base/fields.h"
#include "compose/adjustment.h"

typedef struct {
    const char *name, *title;
    const ScuField *fields;
    /* Adds the stages for a complete description. NULL for a fill: see compose/fill.h. */
    bool (*compile)(json_object *description, ScuAdjustment *adjustment, GError **error);
} ScuAdjustmentKind;

extern const ScuField scu_hsb_fields[], scu_balance_fields[], scu_curves_fields[],
    scu_gradient_map_fields[], scu_levels_fields[], scu_hue_saturation_fields[],
    scu_brightness_contrast_fields[], scu_exposure_fields[], scu_vibrance_fields[],
    scu_black_white_fields[], scu_photo_filter_fields[], scu_channel_mixer_fields[],
    scu_selective_color_fields[], scu_posterize_fields[], scu_threshold_fields[];

/* "all", "red", "green" and "blue", ended by NULL. */
extern const char *const scu_tone_channel_names[];
/* Six hues from "reds" to "magentas", then "whites", "neutrals" and "blacks". */
extern const char *const scu_color_range_names[];
enum { SCU_HUE_RANGES = 6, SCU_COLOR_RANGES = 9 };

const ScuAdjustmentKind *scu_adjustment_kind_of(json_object *description, GError **error);
/* Checks a description's members, and gives a new one that has every default filled in. */
json_object *scu_adjustment_complete(json_object *description, GError **error);
/* From the description of anything but a fill. */
ScuAdjustment *scu_adjustment_compile(json_object *description, GError **error);

/* Reading a description that has been checked. What it lacks is 0. */
double scu_setting_item(json_object *description, const char *name, int index);
ScuColor scu_setting_color(json_object *description, const char *name);
bool scu_setting_is(json_object *description, const char *name, const char *choice);
/* One of the curves of "curves". */
bool scu_setting_curve(json_object *description, const char *name, ScuCurve *curve, GError **error);

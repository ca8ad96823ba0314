/* Adjustments whose controls are simply their settings. */
#pragma once

#include "interact/tools/adjustments.h"

typedef struct {
    ScuCanvasToolClass class;
    const char *kind;
    const char *start;  /* its settings at first, if they are not those of a new layer */
    const char *amount; /* a setting at whose 0 it does nothing, if it has one */
    bool acts_at_once;  /* its first settings already do something */
    void (*mend)(json_object *settings); /* optional: makes them agree after a change */
} ScuSlidersClass;

extern const ScuSlidersClass scu_brightness_contrast_tool, scu_levels_tool, scu_exposure_tool,
    scu_vibrance_tool, scu_hue_saturation_tool, scu_hsb_tool, scu_balance_tool,
    scu_black_white_tool, scu_photo_filter_tool, scu_channel_mixer_tool, scu_selective_color_tool,
    scu_posterize_tool, scu_threshold_tool, scu_solid_tool, scu_pattern_tool, scu_blur_tool,
    scu_motion_blur_tool, scu_sharpen_tool, scu_noise_tool, scu_bloom_tool, scu_aberration_tool,
    scu_lightness_to_alpha_tool;

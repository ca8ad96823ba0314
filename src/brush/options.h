#pragma once

#include <scumble/stroke.h>

/* Refuses any option that is out of range. */
bool scu_stroke_options_check(const ScuStrokeOptions *options, GError **error);

/* Converts the colours in the description of a fill, an adjustment or an effect, when the painting
 * changes its profile. */
#pragma once

#include "base/json.h"
#include "base/recolor.h"

/* The settings that are one colour, ended by NULL. */
extern const char *const scu_color_setting_names[];

/* Those, a gradient's stops and a pattern's image. The description must have been checked. */
void scu_description_recolor(json_object *description, ScuRecolor recolor, const void *context);

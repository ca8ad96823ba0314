/* A brush's settings as JSON: libmypaint's and our own in one object, with their curves. */
#pragma once

#include "brush/brush.h"

#include <scumble/brush.h>

/* libmypaint's settings, but for the colour, which is the stroke's. The offset of each is its
 * MyPaintBrushSetting. */
const ScuField *scu_mapping_fields(void);
/* The enum's count if there is no such name. */
MyPaintBrushSetting scu_setting_named(const char *name);
MyPaintBrushInput scu_input_named(const char *name);

/* Sets a curve from a list of [x, y]. An empty list, or null, removes it. */
bool scu_brush_read_curve(ScuBrush *brush, MyPaintBrushSetting setting, MyPaintBrushInput input,
                          json_object *points, GError **error);

/* Changes a brush that is not shared. After a failure it is fit only to be dropped. */
bool scu_brush_apply(ScuBrush *brush, json_object *changes, GError **error);
/* What scu_brush_apply() needs to make this of a new brush, pictures aside. */
json_object *scu_brush_changes(const ScuBrush *brush);

/* Brings every setting into its range, with a note on each that was not. */
void scu_brush_clamp(ScuBrush *brush, GPtrArray *notes);

/* A new round brush that lays full paint at any pressure. */
ScuBrush *scu_brush_new_plain(const char *name);
/* What a painter starts from: the same, with a crisp edge and a size that follows pressure. */
ScuBrush *scu_brush_new_round(void);

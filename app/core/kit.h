/* What the painter has in hand: colours, and a brush each for painting, smudging and erasing. Every
 * brush keeps its own size and opacity. It emits "brush-changed", "color-changed" and, when a
 * colour joins the recent ones, "history-changed". */
#pragma once

#include "core/settings.h"

#include <scumble/brush.h>

G_DECLARE_FINAL_TYPE(StudioKit, studio_kit, STUDIO, KIT, GObject)

typedef enum { STUDIO_PAINT, STUDIO_SMUDGE, STUDIO_ERASE, STUDIO_MODE_COUNT } StudioMode;

enum { STUDIO_RECENT_COLORS = 10 };

StudioKit *studio_kit_new(StudioSettings *settings);

StudioMode studio_kit_mode(StudioKit *self);
void studio_kit_set_mode(StudioKit *self, StudioMode mode);

const char *studio_kit_brush_name(StudioKit *self, StudioMode mode);
/* Borrowed. A brush that has gone from the library gives way to the mode's default. */
const ScuBrush *studio_kit_brush(StudioKit *self, StudioMode mode);
/* These act on the present mode. Choosing a brush reads it anew, so that edits to it show. */
bool studio_kit_choose_brush(StudioKit *self, const char *name, GError **error);
/* Uses a brush that is not in the library, such as one being edited, until the next choice. */
void studio_kit_try_brush(StudioKit *self, const ScuBrush *brush);

double studio_kit_radius(StudioKit *self, StudioMode mode);
void studio_kit_set_radius(StudioKit *self, double radius);
double studio_kit_opacity(StudioKit *self, StudioMode mode);
void studio_kit_set_opacity(StudioKit *self, double opacity);

/* Opaque, and in the painting's profile. */
ScuColor studio_kit_color(StudioKit *self);
void studio_kit_set_color(StudioKit *self, ScuColor color);
ScuColor studio_kit_second_color(StudioKit *self);
void studio_kit_swap_colors(StudioKit *self);

/* Puts the colour first among the recent ones: call it when the colour is painted with. */
void studio_kit_note_color_use(StudioKit *self);
/* Fills in the latest first, and gives their number. */
int studio_kit_recent_colors(StudioKit *self, ScuColor colors[STUDIO_RECENT_COLORS]);

/* The pen's response: what pressures 0, 1/4 ... 1 stand for. */
void studio_kit_pressure_curve(StudioKit *self, double curve[5]);
void studio_kit_set_pressure_curve(StudioKit *self, const double curve[5]);

/* All of the above, for a new stroke. */
ScuStrokeOptions studio_kit_stroke_options(StudioKit *self, StudioMode mode);

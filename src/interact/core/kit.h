/* What the painter has in hand: colours, and a brush each for painting, smudging and erasing. Every
 * brush keeps its own size and opacity. It emits SCU_EVENT_BRUSH and SCU_EVENT_COLOR. */
#pragma once

#include "interact/core/settings.h"

#include <scumble/brush.h>

typedef struct ScuKit ScuKit;

typedef enum { SCU_MODE_PAINT, SCU_MODE_SMUDGE, SCU_MODE_ERASE, SCU_MODE_COUNT } ScuBrushMode;

enum { SCU_RECENT_COLORS = 10, SCU_SAVED_SIZES = 4 };

ScuKit *scu_kit_new(ScuLoop *loop, ScuSettings *settings);
void scu_kit_free(ScuKit *self);

ScuBrushMode scu_kit_mode(ScuKit *self);
void scu_kit_set_mode(ScuKit *self, ScuBrushMode mode);

const char *scu_kit_brush_name(ScuKit *self, ScuBrushMode mode);
/* Borrowed. A brush that has gone from the library gives way to the mode's default. */
const ScuBrush *scu_kit_brush(ScuKit *self, ScuBrushMode mode);
/* These act on the present mode. Choosing a brush reads it anew, so that edits to it show. */
bool scu_kit_choose_brush(ScuKit *self, const char *name, GError **error);
/* Uses a brush that is not in the library, such as one being edited, until the next choice. */
void scu_kit_try_brush(ScuKit *self, const ScuBrush *brush);

/* The painting's, which a brush's size follows until the painter gives it one. */
double scu_kit_dpi(ScuKit *self);
void scu_kit_set_dpi(ScuKit *self, double dpi);

double scu_kit_radius(ScuKit *self, ScuBrushMode mode);
void scu_kit_set_radius(ScuKit *self, double radius);
double scu_kit_opacity(ScuKit *self, ScuBrushMode mode);
void scu_kit_set_opacity(ScuKit *self, double opacity);

/* How much the brush in hand steadies the pen: its own setting, until the painter gives another. */
double scu_kit_stabilizer(ScuKit *self);
/* NAN goes back to the brush's own. Gives what the painter had set before, or NAN. */
double scu_kit_set_stabilizer(ScuKit *self, double amount);
/* Fills in the radii that are saved for the brush in hand, least first, and gives their number. */
int scu_kit_saved_radii(ScuKit *self, double radii[SCU_SAVED_SIZES]);
/* Saves its present radius, in place of the nearest if there is no room, or else forgets it. */
void scu_kit_save_radius(ScuKit *self, bool saved);
bool scu_kit_radius_is_saved(ScuKit *self);

/* Gives one brush the sizes, opacities and stabiliser of another, or its own again for NULL. */
void scu_kit_copy_choices(ScuKit *self, const char *from, const char *to);
/* Moves those to its new name, and keeps it in hand in every mode that has it. */
void scu_kit_follow_rename(ScuKit *self, const char *from, const char *to);

/* Opaque, and in the painting's profile. */
ScuColor scu_kit_color(ScuKit *self);
void scu_kit_set_color(ScuKit *self, ScuColor color);
ScuColor scu_kit_second_color(ScuKit *self);
void scu_kit_swap_colors(ScuKit *self);

/* Puts the colour first among the recent ones: call it when the colour is painted with. */
void scu_kit_note_color_use(ScuKit *self);
/* Fills in the latest first, and gives their number. */
int scu_kit_recent_colors(ScuKit *self, ScuColor colors[SCU_RECENT_COLORS]);

/* The pen's response: what pressures 0, 1/4 ... 1 stand for. */
void scu_kit_pressure_curve(ScuKit *self, double curve[5]);
void scu_kit_set_pressure_curve(ScuKit *self, const double curve[5]);

/* All of the above, for a new stroke. */
ScuStrokeOptions scu_kit_stroke_options(ScuKit *self, ScuBrushMode mode);

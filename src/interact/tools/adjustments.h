/* The tools that change the colours or the shape of paint, each with a live preview.
 *
 * Such a tool that is taken up on an adjustment or fill layer of its own kind changes that layer's
 * settings instead, so one table of controls serves both. */
#pragma once

#include "interact/core/tool.h"

typedef struct {
    ScuCanvasTool tool;
    const char *kind;      /* as in adjust.KIND */
    ScuLayerId layer;      /* whose settings it changes, or 0 */
    json_object *settings; /* that layer's, as they are in the painting; or NULL */
} ScuAdjustmentTool;

extern const ScuCanvasToolClass scu_curves_tool, scu_gradient_map_tool, scu_liquify_tool;
/* All, red, green and blue. */
extern const ScuChoice scu_tone_channels[];

/* A new command that acts on all the chosen layers, and on all that is in a chosen group. */
json_object *scu_adjustment_command(void *tool, const char *op);

/* These take a ScuAdjustmentTool. */

/* Finds its `layer` and `settings`. */
void scu_adjustment_tool_start(void *tool, const char *kind);
void scu_adjustment_tool_clear(void *tool);
/* For SCU_EVENT_DOCUMENT: resets it if its layer's settings have changed, and puts it down if
 * another layer is active. */
void scu_adjustment_tool_follow(void *tool, ScuEvent event);
/* Takes settings, and gives the command for them; NULL if the layer already has them. */
json_object *scu_adjustment_tool_command(void *tool, json_object *taken);
/* A new copy of its layer's settings, or else of those that a new layer of its kind has. */
json_object *scu_adjustment_tool_settings(void *tool);

/* Whether its work can be painted on with a brush instead. */
bool scu_adjustment_tool_can_paint_on(void *tool);
#define SCU_PAINT_ON_BUTTON                                                                        \
    {                                                                                              \
        "paint-on", SCU_CONTROL_ACTION, .visible = scu_adjustment_tool_can_paint_on                \
    }

/* --- For the Layers panel --- */

/* A button for each kind of layer. Give any that is pressed to scu_add_adjustment_layer(). */
extern const ScuControl scu_new_adjustment_items[];
/* Adds the layer and takes up its tool. It ignores any other control. */
void scu_add_adjustment_layer(ScuEditor *editor, const ScuControl *item);
/* Takes up the tool for the active layer, once the commands that are under way have run. */
void scu_edit_adjustment_layer(ScuEditor *editor);
static inline bool scu_layer_has_settings(const ScuLayer *layer)
{
    return scu_layer_kind(layer) == SCU_LAYER_ADJUSTMENT || scu_layer_kind(layer) == SCU_LAYER_FILL;
}

/* The translated title and the icon of a layer's kind. False for any other layer. */
bool scu_adjustment_layer_caption(const ScuLayer *layer, const char **title, const char **icon);

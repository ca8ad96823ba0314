/* The tools that are taken up for a job and put down again, and their actions. */
#pragma once

#include "interact/core/actions.h"

extern const ScuCanvasToolClass scu_select_tool, scu_transform_tool, scu_crop_tool, scu_fill_tool,
    scu_gradient_tool, scu_clone_tool, scu_text_tool, scu_guides_tool, scu_symmetry_tool,
    scu_light_tool;

extern const ScuCanvasToolClass scu_shape_tool, scu_panel_tool, scu_balloon_tool;
extern const ScuCanvasToolClass scu_flats_tool, scu_line_tool;

/* Whether the active layer is a line layer. */
bool scu_editor_is_on_lines(ScuEditor *editor);

extern const ScuAction scu_select_actions[], scu_adjust_actions[], scu_canvas_actions[];

/* Takes up the Text tool with all of a text layer's words selected. */
void scu_edit_text_layer(ScuEditor *editor, ScuLayerId id);

/* A request for the panel that the colour is dragged from: {"phase", "x", "y", "overCanvas"}. The
 * phase is "move", "end" or "cancel", the place is in the canvas's widget, and "overCanvas" says
 * that nothing covers the canvas there. */
json_object *scu_color_drop_request(void *panel, json_object *arguments);

/* Takes up the tool for a shapes layer's top figure, with that chosen. */
void scu_edit_shapes_layer(ScuEditor *editor, const ScuLayer *layer);

/* What surrounds the canvas whatever the tool: the bars, their menus, and the general actions. */
#pragma once

#include "interact/core/actions.h"

extern const ScuAction scu_paint_actions[], scu_view_actions[], scu_general_actions[];

extern const ScuPanelClass scu_top_bar, scu_side_bar, scu_busy_banner, scu_history_panel;
extern const ScuPanelClass scu_reference_panel;
extern const ScuPanelClass scu_actions_menu, scu_adjustments_menu;
/* The size and opacity as numbers, the saved sizes, and the stabiliser. */
extern const ScuPanelClass scu_brush_size_panel;

/* Say the brush's size or opacity over the canvas. */
void scu_tell_brush_size(ScuEditor *editor);
void scu_tell_brush_opacity(ScuEditor *editor);

/* A ring of the painter's chosen actions about the pen. It opens while a key or a pen's button is
 * held, and letting go runs the one that the pen has moved towards. After a mere tap it stays. */
void scu_quick_menu_open(ScuEditor *editor);
void scu_quick_menu_release(ScuEditor *editor);
/* For a panel's table of requests: opens it in the middle, to be tapped. */
json_object *scu_quick_menu_request(void *panel, json_object *arguments);
extern const ScuPanelClass scu_quick_menu_form;

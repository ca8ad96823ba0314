#include "interact/catalog.h"

#include "interact/shell/shell.h"

const ScuActionArea scu_action_areas[] = {
    {N_("Painting"), scu_paint_actions},

    {N_("View"), scu_view_actions},

    /* Layers, Selections, Clipboard, Adjustments, Canvas, Animation, Files */

    {N_("General"), scu_general_actions},
    {0},
};

void scu_start_panels(ScuEditor *editor)
{
    scu_panel_open(editor, &scu_top_bar);
    scu_panel_open(editor, &scu_side_bar);
    scu_panel_get(editor, &scu_busy_banner);
}

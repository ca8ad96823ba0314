#include "interact/catalog.h"

#include "interact/animation/animation.h"
#include "interact/brushes/brushes.h"
#include "interact/files/clipboard.h"
#include "interact/files/file-actions.h"
#include "interact/files/painting-file.h"
#include "interact/gallery/gallery.h"
#include "interact/gallery/pages.h"
#include "interact/layers/layers.h"
#include "interact/preferences/preferences.h"
#include "interact/print/print.h"
#include "interact/shell/shell.h"
#include "interact/tools/tools.h"
#include "interact/tools/wet-clock.h"

const ScuActionArea scu_action_areas[] = {
    {N_("Painting"), scu_paint_actions},
    {N_("Painting"), scu_brush_actions},
    {N_("Painting"), scu_wet_actions},

    {N_("View"), scu_view_actions},

    {N_("Layers"), scu_layer_actions},
    {N_("Selections"), scu_select_actions},
    {N_("Clipboard"), scu_clipboard_actions},
    {N_("Adjustments"), scu_adjust_actions},
    {N_("Canvas"), scu_canvas_actions},
    {N_("Animation"), scu_animation_actions},

    {N_("Gallery"), scu_gallery_actions},
    {N_("Books"), scu_page_actions},
    {N_("Print"), scu_print_actions},
    {N_("Files"), scu_file_actions},
    {N_("General"), scu_general_actions},
    {N_("Setup"), scu_preference_actions},
    {0},
};

static void open_pinned_panels(void *editor, G_GNUC_UNUSED ScuEvent event)
{
    FOR_EACH_ACTION(action, editor) {
        if (scu_editor_document(editor) && action->panel && action->panel->pinned &&
            scu_editor_flag(editor, action->panel->pinned))
            scu_panel_open(editor, action->panel);
    }
}

void scu_start_panels(ScuEditor *editor)
{
    scu_loop_listen(scu_editor_loop(editor), SCU_EVENT_OPENED, open_pinned_panels, editor);
    scu_panel_open(editor, &scu_top_bar);
    scu_panel_open(editor, &scu_side_bar);
    scu_panel_get(editor, &scu_busy_banner);
    scu_panel_open(editor, &scu_painting_panel);
    scu_panel_get(editor, &scu_gallery_panel);
    scu_panel_get(editor, &scu_storage_advice);
    scu_panel_get(editor, &scu_memory_preference);
    scu_panel_get(editor, &scu_timeline);
    scu_panel_get(editor, &scu_paper_panel);
    scu_panel_get(editor, &scu_wet_panel);
    scu_panel_get(editor, &scu_wet_clock);
}

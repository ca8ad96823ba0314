/* Undo, finishing with a tool, and the menus. */
#include "interact/shell/shell.h"

static void undo(ScuEditor *editor)
{
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_SETTLE);
    if (!scu_canvas_tool_step_back(scu_editor_tool(editor)))
        scu_editor_commit(editor, scu_json_format("{'op': 'undo'}"));
}

/* What a tool is previewing can be undone too. */
static bool can_undo(ScuEditor *editor)
{
    return scu_engine_undo_count(scu_editor_engine(editor)) > 0 ||
           !scu_editor_tool(editor)->class->paints;
}

static bool can_redo(ScuEditor *editor)
{
    return scu_engine_redo_count(scu_editor_engine(editor)) > 0;
}

static void cancel(ScuEditor *editor)
{
    scu_canvas_tool_discard(scu_editor_tool(editor));
    scu_editor_put_tool_down(editor);
}

static bool has_handles(ScuEditor *editor)
{
    return scu_editor_tool(editor)->class->handles != NULL;
}

static void next_handle(ScuEditor *editor)
{
    scu_canvas_tool_choose_handle(scu_editor_tool(editor), 1);
}

static void previous_handle(ScuEditor *editor)
{
    scu_canvas_tool_choose_handle(scu_editor_tool(editor), -1);
}

const ScuAction scu_general_actions[] = {
    {"undo", N_("Undo"), "undo", "<Control>z", undo, .enabled = can_undo, .only_posts = true},
    {"redo", N_("Redo"), "redo", "<Control><Shift>z|<Control>y", .command = "{'op': 'redo'}",
     .enabled = can_redo},
    {"history", N_("History"), "history", "<Control>h", .panel = &scu_history_panel},
    {"done", N_("Finish with the Tool"), NULL, "Return|KP_Enter", scu_editor_put_tool_down},
    {"cancel", N_("Cancel the Tool"), NULL, "Escape", cancel},
    {"next-handle", N_("Next Handle for the Arrow Keys"), NULL, "j", next_handle,
     .enabled = has_handles},
    {"previous-handle", N_("Previous Handle for the Arrow Keys"), NULL, "<Shift>j", previous_handle,
     .enabled = has_handles},
    {"actions", N_("Actions"), "actions", "F10", .panel = &scu_actions_menu},
    {"adjustments", N_("Adjustments"), "adjust", "a", .panel = &scu_adjustments_menu},
    {"quick-menu", N_("Quick Menu"), "harmony", "q", scu_quick_menu_open,
     .released = scu_quick_menu_release},
    {"choose-quick-menu", N_("Quick Menu…"), "harmony", .panel = &scu_quick_menu_form},
    {"sidebar-on-right", N_("Sliders on the Right"), "sliders", .setting = "sidebar-on-right"},
    {"brush-cursor", N_("Brush Outline"), "disc", .setting = "brush-cursor"},
    {"finger-paints", N_("Paint with a Finger"), "smudge", .setting = "finger-paints"},
    {"guide", N_("Help"), "help", .request = "guide", .without_painting = true},
    {"about", N_("About Scumble"), "info", .request = "about", .without_painting = true},
    {0},
};

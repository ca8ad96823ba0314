/* Undo, the menus, and the windows beside the main one. */
#include "core/actions.h"
#include "preferences/preferences.h"
#include "preferences/shortcuts.h"
#include "shell/history-panel.h"
#include "shell/menu-panel.h"
#include "shell/panels.h"
#include "tools/tool.h"

static void undo(Studio *studio)
{
    g_signal_emit_by_name(studio, "settle");
    if (!studio_tool_step_back(studio->tool))
        studio_engine_run(studio->engine, studio_json("{'op': 'undo'}"));
}

/* What a tool is previewing can be undone too. */
static bool can_undo(Studio *studio)
{
    return studio_engine_undo_count(studio->engine) > 0 ||
           !STUDIO_TOOL_GET_CLASS(studio->tool)->paints;
}

static bool can_redo(Studio *studio)
{
    return studio_engine_redo_count(studio->engine) > 0;
}

static void cancel(Studio *studio)
{
    if (studio_close_loose_panels(studio))
        return;
    studio_tool_discard(studio->tool);
    studio_put_tool_down(studio);
    gtk_widget_grab_focus(studio->canvas);
}

static bool has_handles(Studio *studio)
{
    return STUDIO_TOOL_GET_CLASS(studio->tool)->handles != NULL;
}

static void choose_handle(Studio *studio, int direction)
{
    studio_tool_choose_handle(studio->tool, direction);
    gtk_widget_grab_focus(studio->canvas); /* for the arrows */
    studio_redraw_overlay(studio);
}

static void next_handle(Studio *studio)
{
    choose_handle(studio, 1);
}

static void previous_handle(Studio *studio)
{
    choose_handle(studio, -1);
}

static void show_about(Studio *studio)
{
    adw_show_about_window(studio->window, "application-name", _("Scumble"), "application-icon",
                          "org.scumble.Studio", "version", SCU_VERSION, "comments",
                          _("A painting program for people who draw with a pen."), "license-type",
                          GTK_LICENSE_MIT_X11, NULL);
}

static void quit(Studio *studio)
{
    gtk_window_close(studio->window);
}

const StudioAction studio_window_actions[] = {
    {"undo", N_("Undo"), "undo", "<Control>z", undo, .enabled = can_undo},
    {"redo", N_("Redo"), "redo", "<Control><Shift>z|<Control>y", .command = "{'op': 'redo'}",
     .enabled = can_redo},
    {"history", N_("History"), "history", "<Control>h", .panel = studio_history_panel_new,
     .place = STUDIO_PLACE_BOTTOM},
    {"done", N_("Finish with the Tool"), NULL, "Return|KP_Enter", studio_put_tool_down},
    {"cancel", N_("Cancel the Tool"), NULL, "Escape", cancel},
    {"next-handle", N_("Next Handle for the Arrow Keys"), NULL, "j", next_handle,
     .enabled = has_handles},
    {"previous-handle", N_("Previous Handle for the Arrow Keys"), NULL, "<Shift>j", previous_handle,
     .enabled = has_handles},
    {"actions", N_("Actions"), "actions", "F10", .panel = studio_actions_panel_new},
    {"adjustments", N_("Adjustments"), "adjust", "a", .panel = studio_adjustments_panel_new},
    {"sidebar-on-right", N_("Sliders on the Right"), "sliders", .setting = "sidebar-on-right"},
    {"brush-cursor", N_("Brush Outline"), "disc", .setting = "brush-cursor"},
    {"finger-paints", N_("Paint with a Finger"), "smudge", .setting = "finger-paints"},
    {"preferences", N_("Preferences"), "pen", "<Control>comma", studio_show_preferences,
     .without_painting = true},
    {"shortcuts", N_("Keyboard Shortcuts"), "keyboard", "<Control>question|F1",
     studio_show_shortcuts, .without_painting = true},
    {"about", N_("About Scumble"), "info", NULL, show_about, .without_painting = true},
    {"quit", N_("Quit"), NULL, "<Control>q", quit, .without_painting = true},
    {0},
};

#include "brush/brush.h"
#include "interact/core/messages.h"
#include "interact/gallery/pages.h"
#include "interact/shell/shell.h"
#include "interact/tools/tools.h"

typedef struct {
    ScuPanel panel;
    ScuColor color;
    char *brush_name, *brush_title;
    char zoom_title[32];
    ScuView announced;
} TopBar;

static void refresh(void *panel)
{
    TopBar *self = panel;
    ScuKit *kit = scu_panel_kit(panel);
    const char *name = scu_kit_brush_name(kit, scu_kit_mode(kit));
    self->color = scu_kit_color(kit);
    if (g_strcmp0(name, self->brush_name) == 0)
        return;
    g_free(self->brush_name);
    g_free(self->brush_title);
    self->brush_name = g_strdup(name);
    self->brush_title = scu_library_title(name);
}

static void name_brush(void *panel, ScuControl *control)
{
    control->title = ((TopBar *)panel)->brush_title;
}

static void name_zoom(void *panel, ScuControl *control)
{
    control->title = ((TopBar *)panel)->zoom_title;
}

static void view_changed(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    TopBar *self = panel;
    ScuViewport *viewport = scu_panel_viewport(panel);
    const ScuView *view = scu_viewport_get(viewport);
    if (view->zoom == self->announced.zoom && view->rotation == self->announced.rotation)
        return;
    self->announced = *view;
    scu_panel_changed(self);
    g_snprintf(self->zoom_title, sizeof self->zoom_title, _("%.0f%%"), 100 * view->zoom);
    double degrees = round(view->rotation * 180 / G_PI);
    if (scu_viewport_is_fitted(viewport))
        return;
    if (degrees != 0)
        scu_show_notice(scu_panel_editor(panel), _("%.0f%% at %.0f°"), 100 * view->zoom, degrees);
    else
        scu_show_notice(scu_panel_editor(panel), "%s", self->zoom_title);
}

/* Panning is no reason to describe the bar again, so it listens apart from its class. */
static void start(void *panel)
{
    scu_loop_listen(scu_panel_loop(panel), SCU_EVENT_VIEW, view_changed, panel);
    view_changed(panel, SCU_EVENT_VIEW);
}

static void toggle_zoom(void *panel)
{
    bool fitted = scu_viewport_is_fitted(scu_panel_viewport(panel));
    scu_action_activate(scu_panel_editor(panel), fitted ? "actual-size" : "fit");
}

static void open_colors(void *panel)
{
    scu_action_activate(scu_panel_editor(panel), "colors");
}

/* A tap on the brush that is already in hand opens the library. */
static json_object *tap_brush(void *panel, const char *mode)
{
    ScuEditor *editor = scu_panel_editor(panel);
    bool in_hand = scu_action_is_on(editor, scu_action_find(editor, mode));
    scu_action_activate(editor, in_hand ? "brushes" : mode);
    return NULL;
}

static json_object *tap_paint(void *panel, G_GNUC_UNUSED json_object *arguments)
{
    return tap_brush(panel, "paint");
}

static json_object *tap_smudge(void *panel, G_GNUC_UNUSED json_object *arguments)
{
    return tap_brush(panel, "smudge");
}

static json_object *tap_erase(void *panel, G_GNUC_UNUSED json_object *arguments)
{
    return tap_brush(panel, "erase");
}

/* A selection that is out of sight still holds the brush back, so its button shows it. */
static void describe(void *panel, json_object *description)
{
    ScuEditor *editor = scu_panel_editor(panel);
    scu_json_add(description, "{'hasSelection': %i, 'hasPainting': %i, 'interfaceHidden': %i}",
                 scu_editor_has_selection(editor), scu_editor_document(editor) != NULL,
                 scu_editor_is_in_mode(editor, SCU_INTERFACE_HIDDEN));
}

static void clear(void *panel)
{
    g_free(((TopBar *)panel)->brush_name);
    g_free(((TopBar *)panel)->brush_title);
}

static bool is_page(void *panel)
{
    return scu_page_place(scu_panel_editor(panel));
}

static void name_page(void *panel, ScuControl *control)
{
    control->title = scu_page_place(scu_panel_editor(panel));
}

/* A narrow bar has no room for the arrows. Their rows come before this menu's, to be found first.
 */
static const ScuControl page_items[] = {
    SCU_ITEM("previous-page"),
    SCU_ITEM("next-page"),
    SCU_SEPARATOR,
    SCU_ITEM("add-page"),
    SCU_ITEM("page-earlier"),
    SCU_ITEM("page-later"),
    SCU_SEPARATOR,
    SCU_ITEM("export-book"),
    {0},
};

static const ScuControl controls[] = {
    {"gallery", SCU_CONTROL_ACTION},
    {"actions", SCU_CONTROL_ACTION},
    {"adjustments", SCU_CONTROL_ACTION},
    {"select", SCU_CONTROL_ACTION},
    {"transform", SCU_CONTROL_ACTION},
    {"previous-page", SCU_CONTROL_ACTION, .visible = is_page},
    {"next-page", SCU_CONTROL_ACTION, .visible = is_page},
    {"page", SCU_CONTROL_MENU, .help = N_("Pages"), .members = page_items, .visible = is_page,
     .adapt = name_page},
    {"zoom", SCU_CONTROL_BUTTON, .help = N_("Fit to Window, or Actual Size"),
     .changed = toggle_zoom, .adapt = name_zoom},
    {"brushes", SCU_CONTROL_ACTION, .icon = "", .help = N_("Brush Library"), .adapt = name_brush},
    {"paint", SCU_CONTROL_ACTION},
    {"smudge", SCU_CONTROL_ACTION},
    {"erase", SCU_CONTROL_ACTION},
    {"fill", SCU_CONTROL_ACTION},
    {"layers", SCU_CONTROL_ACTION},
    {"color", SCU_CONTROL_SWATCH, N_("Colours"), .offset = offsetof(TopBar, color),
     .changed = open_colors},
    {0},
};

static const ScuPanelRequest requests[] = {
    {"paint", tap_paint},
    {"smudge", tap_smudge},
    {"erase", tap_erase},
    {"drop", scu_color_drop_request},
    {0},
};

const ScuPanelClass scu_top_bar = {
    "top-bar",
    .place = SCU_PLACE_BAR,
    .size = sizeof(TopBar),
    .controls = controls,
    .requests = requests,
    .start = start,
    .clear = clear,
    .refresh = refresh,
    .describe = describe,
};

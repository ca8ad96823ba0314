/* Moving the view, and what shows around it. */
#include "interact/core/messages.h"
#include "interact/shell/shell.h"

static void fit(ScuEditor *editor)
{
    scu_viewport_fit(scu_editor_viewport(editor));
}

static void pinch(ScuEditor *editor, double factor, double turn)
{
    scu_viewport_pinch(scu_editor_viewport(editor),
                       scu_viewport_middle(scu_editor_viewport(editor)), factor, turn);
    scu_viewport_settle(scu_editor_viewport(editor),
                        scu_viewport_middle(scu_editor_viewport(editor)));
}

/* Steps of a half power of two, which pass through 100%. */
static void step_zoom(ScuEditor *editor, int direction)
{
    double zoom = scu_viewport_get(scu_editor_viewport(editor))->zoom;
    pinch(editor, exp2((round(2 * log2(zoom)) + direction) / 2) / zoom, 0);
}

static void zoom_in(ScuEditor *editor)
{
    step_zoom(editor, 1);
}

static void zoom_out(ScuEditor *editor)
{
    step_zoom(editor, -1);
}

static void actual_size(ScuEditor *editor)
{
    pinch(editor, 1 / scu_viewport_get(scu_editor_viewport(editor))->zoom, 0);
}

static void turn_right(ScuEditor *editor)
{
    pinch(editor, 1, G_PI / 12);
}

static void turn_left(ScuEditor *editor)
{
    pinch(editor, 1, -G_PI / 12);
}

static void set_upright(ScuEditor *editor)
{
    pinch(editor, 1, -scu_viewport_get(scu_editor_viewport(editor))->rotation);
}

static bool is_mirrored(ScuEditor *editor)
{
    return scu_viewport_get(scu_editor_viewport(editor))->mirrored;
}

static void mirror(ScuEditor *editor)
{
    scu_viewport_mirror(scu_editor_viewport(editor));
    scu_show_notice(editor, "%s", is_mirrored(editor) ? _("View flipped") : _("View not flipped"));
}

static bool interface_is_hidden(ScuEditor *editor)
{
    return scu_editor_is_in_mode(editor, SCU_INTERFACE_HIDDEN);
}

static void hide_interface(ScuEditor *editor)
{
    scu_editor_toggle_mode(editor, SCU_INTERFACE_HIDDEN);
}

static bool is_grey(ScuEditor *editor)
{
    return scu_editor_is_in_mode(editor, SCU_VALUES_IN_GREY);
}

static void toggle_grey(ScuEditor *editor)
{
    scu_editor_toggle_mode(editor, SCU_VALUES_IN_GREY);
    scu_show_notice(editor, "%s", is_grey(editor) ? _("Values in grey") : _("Colours"));
}

const ScuAction scu_view_actions[] = {
    {"fit", N_("Fit to Window"), "fit", "<Control>0", fit},
    {"actual-size", N_("Actual Size"), "search", "<Control>1", actual_size},
    {"zoom-in", N_("Zoom In"), NULL, "<Control>plus|<Control>equal|<Control>KP_Add", zoom_in},
    {"zoom-out", N_("Zoom Out"), NULL, "<Control>minus|<Control>KP_Subtract", zoom_out},
    {"turn-left", N_("Rotate View Left"), NULL, "4", turn_left},
    {"turn-right", N_("Rotate View Right"), NULL, "6", turn_right},
    {"upright", N_("Upright View"), NULL, "5", set_upright},
    {"mirror", N_("Flip View"), "flip-horizontal", "h", mirror, .checked = is_mirrored},
    {"reference", N_("Reference"), "image", "<Shift>r", .panel = &scu_reference_panel},
    {"values", N_("Show Values in Grey"), "invert", "y", toggle_grey, .checked = is_grey},
    {"hide-interface", N_("Hide Interface"), "hidden", "Tab", hide_interface,
     .checked = interface_is_hidden},
    {"fullscreen", N_("Full Screen"), "resize", "F11", .request = "fullscreen",
     .without_painting = true},
    {0},
};

/* Moving the view, and what shows around it. */
#include "core/actions.h"
#include "reference/reference-panel.h"
#include "tools/tool.h"

static void fit(Studio *studio)
{
    studio_view_fit(studio->view);
}

static void pinch(Studio *studio, double factor, double turn)
{
    studio_view_pinch(studio->view, studio_view_middle(studio->view), factor, turn);
    studio_view_settle(studio->view, studio_view_middle(studio->view));
}

/* Steps of a half power of two, which pass through 100%. */
static void step_zoom(Studio *studio, int direction)
{
    double zoom = studio_view_get(studio->view)->zoom;
    pinch(studio, exp2((round(2 * log2(zoom)) + direction) / 2) / zoom, 0);
}

static void zoom_in(Studio *studio)
{
    step_zoom(studio, 1);
}

static void zoom_out(Studio *studio)
{
    step_zoom(studio, -1);
}

static void actual_size(Studio *studio)
{
    pinch(studio, 1 / studio_view_get(studio->view)->zoom, 0);
}

static void turn_right(Studio *studio)
{
    pinch(studio, 1, G_PI / 12);
}

static void turn_left(Studio *studio)
{
    pinch(studio, 1, -G_PI / 12);
}

static void set_upright(Studio *studio)
{
    pinch(studio, 1, -studio_view_get(studio->view)->rotation);
}

static bool is_mirrored(Studio *studio)
{
    return studio_view_get(studio->view)->mirrored;
}

static void mirror(Studio *studio)
{
    studio_view_mirror(studio->view);
    studio_notice(studio, "%s", is_mirrored(studio) ? _("View flipped") : _("View not flipped"));
}

static bool interface_is_hidden(Studio *studio)
{
    return studio->interface_hidden;
}

static void hide_interface(Studio *studio)
{
    studio->interface_hidden = !studio->interface_hidden;
}

static void toggle_fullscreen(Studio *studio)
{
    g_object_set(studio->window, "fullscreened", !gtk_window_is_fullscreen(studio->window), NULL);
}

const StudioAction studio_view_actions[] = {
    {"fit", N_("Fit to Window"), "fit", "<Control>0", fit},
    {"actual-size", N_("Actual Size"), "search", "<Control>1", actual_size},
    {"zoom-in", N_("Zoom In"), NULL, "<Control>plus|<Control>equal|<Control>KP_Add", zoom_in},
    {"zoom-out", N_("Zoom Out"), NULL, "<Control>minus|<Control>KP_Subtract", zoom_out},
    {"turn-left", N_("Rotate View Left"), NULL, "4", turn_left},
    {"turn-right", N_("Rotate View Right"), NULL, "6", turn_right},
    {"upright", N_("Upright View"), NULL, "5", set_upright},
    {"mirror", N_("Flip View"), "flip-horizontal", "h", mirror, .checked = is_mirrored},
    {"reference", N_("Reference"), "image", "<Shift>r", .panel = studio_reference_panel_new,
     .place = STUDIO_PLACE_FREE},
    {"hide-interface", N_("Hide Interface"), "hidden", "Tab", hide_interface,
     .checked = interface_is_hidden},
    {"fullscreen", N_("Full Screen"), "resize", "F11", toggle_fullscreen, .without_painting = true},
    {0},
};

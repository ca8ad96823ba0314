/* The side bar's two sliders, and the panel beside it that has them as numbers. */
#include "brush/brush.h"
#include "interact/core/messages.h"
#include "interact/core/slider.h"
#include "interact/shell/shell.h"

typedef struct {
    ScuPanel panel;
    double size, opacity, stabilizer;
    bool is_saved;
    int saved_size; /* the choice that it is at, or -1 */
    ScuChoice choices[SCU_SAVED_SIZES + 1];
    char titles[SCU_SAVED_SIZES + 1][24]; /* of those, and then of the size itself */
} BrushSize;

void scu_tell_brush_size(ScuEditor *editor)
{
    ScuKit *kit = scu_editor_kit(editor);
    double size = 2 * scu_kit_radius(kit, scu_kit_mode(kit));
    scu_show_notice(editor, _("Size %.*f px"), size < 10, size);
}

void scu_tell_brush_opacity(ScuEditor *editor)
{
    ScuKit *kit = scu_editor_kit(editor);
    scu_show_notice(editor, _("Opacity %.0f%%"), 100 * scu_kit_opacity(kit, scu_kit_mode(kit)));
}

static const char *title_size(BrushSize *self, int place, double size)
{
    g_snprintf(self->titles[place], sizeof self->titles[place], "%.*f", size < 10, size);
    return self->titles[place];
}

static void refresh_bar(void *panel)
{
    BrushSize *self = panel;
    ScuKit *kit = scu_panel_kit(panel);
    self->size = 2 * scu_kit_radius(kit, scu_kit_mode(kit));
    self->opacity = scu_kit_opacity(kit, scu_kit_mode(kit));
}

static void size_changed(void *panel)
{
    BrushSize *self = panel;
    ScuEditor *editor = self->panel.editor;
    scu_kit_set_radius(scu_panel_kit(panel), self->size / 2);
    scu_tell_brush_size(editor);
    /* The pen is on the slider, so the outline shows in the middle instead. */
    ScuPoint middle = scu_viewport_middle(scu_editor_viewport(editor));
    ScuCanvasTool *tool = scu_editor_tool(editor);
    if (tool->class->paints && tool->class->hover)
        tool->class->hover(
            tool,
            &(ScuPointer){scu_viewport_to_canvas(scu_editor_viewport(editor), middle), middle});
}

static void opacity_changed(void *panel)
{
    BrushSize *self = panel;
    scu_kit_set_opacity(scu_panel_kit(panel), self->opacity);
    scu_tell_brush_opacity(self->panel.editor);
}

#define SIZE_SLIDER                                                                                \
    {                                                                                              \
        "size", SCU_CONTROL_SLIDER, N_("Brush Size"),                                              \
            .offset = offsetof(BrushSize, size), .min = 2 * SCU_MIN_RADIUS,                        \
            .max = 2 * SCU_MAX_RADIUS, .unit = SCU_UNIT_PIXELS, .scale = SCU_SCALE_LOGARITHMIC,    \
            .changed = size_changed                                                                \
    }
#define OPACITY_SLIDER                                                                             \
    {                                                                                              \
        "opacity", SCU_CONTROL_SLIDER, N_("Brush Opacity"),                                        \
            .offset = offsetof(BrushSize, opacity), .min = 0.01, .max = 1,                         \
            .unit = SCU_UNIT_PERCENT, .changed = opacity_changed                                   \
    }

/* --- The side bar --- */

static void name_size(void *panel, ScuControl *control)
{
    control->title = title_size(panel, SCU_SAVED_SIZES, ((BrushSize *)panel)->size);
}

static const ScuControl bar_controls[] = {
    SIZE_SLIDER,
    {"brush-size", SCU_CONTROL_ACTION, .icon = "", .help = N_("Size, Opacity and Stabiliser"),
     .adapt = name_size},
    {"pick", SCU_CONTROL_ACTION},
    OPACITY_SLIDER,
    {"undo", SCU_CONTROL_ACTION},
    {"redo", SCU_CONTROL_ACTION},
    {0},
};

static void describe_bar(void *panel, json_object *description)
{
    double places[SCU_SAVED_SIZES];
    int count = scu_kit_saved_radii(scu_panel_kit(panel), places);
    for (int i = 0; i < count; i++)
        places[i] = scu_slider_position(&bar_controls[0], 2 * places[i]);
    scu_json_add(description, "{'onRight': %i, 'marks': {'size': %p}}",
                 scu_editor_flag(scu_panel_editor(panel), "sidebar-on-right"),
                 scu_json_numbers(places, count));
}

const ScuPanelClass scu_side_bar = {
    "side-bar",
    .place = SCU_PLACE_BAR,
    .size = sizeof(BrushSize),
    .controls = bar_controls,
    .requests = (const ScuPanelRequest[]){{"quick-menu", scu_quick_menu_request}, {0}},
    .refresh = refresh_bar,
    .describe = describe_bar,
};

/* --- The panel --- */

static void refresh_panel(void *panel)
{
    BrushSize *self = panel;
    refresh_bar(panel);
    self->stabilizer = scu_kit_stabilizer(scu_panel_kit(panel));
    self->is_saved = scu_kit_radius_is_saved(scu_panel_kit(panel));
    double radii[SCU_SAVED_SIZES];
    int count = scu_kit_saved_radii(scu_panel_kit(panel), radii);
    self->saved_size = -1;
    for (int i = 0; i < count; i++) {
        self->choices[i] = (ScuChoice){title_size(self, i, 2 * radii[i])};
        if (2 * radii[i] == self->size)
            self->saved_size = i;
    }
    self->choices[count] = (ScuChoice){0};
}

static void list_saved_sizes(void *panel, ScuControl *control)
{
    control->choices = ((BrushSize *)panel)->choices;
}

static bool has_saved_sizes(void *panel)
{
    return ((BrushSize *)panel)->choices[0].title != NULL;
}

static void saved_size_chosen(void *panel)
{
    double radii[SCU_SAVED_SIZES];
    if (((BrushSize *)panel)->saved_size < scu_kit_saved_radii(scu_panel_kit(panel), radii))
        scu_kit_set_radius(scu_panel_kit(panel), radii[((BrushSize *)panel)->saved_size]);
}

static void save_size(void *panel)
{
    scu_kit_save_radius(scu_panel_kit(panel), !((BrushSize *)panel)->is_saved);
}

static void name_saving(void *panel, ScuControl *control)
{
    control->title = ((BrushSize *)panel)->is_saved ? N_("Forget This Size") : N_("Save This Size");
    control->icon = ((BrushSize *)panel)->is_saved ? "starred" : "star";
}

static void stabilizer_changed(void *panel)
{
    scu_kit_set_stabilizer(scu_panel_kit(panel), ((BrushSize *)panel)->stabilizer);
}

static bool has_bristles(void *panel)
{
    ScuKit *kit = scu_panel_kit(panel);
    return scu_kit_brush(kit, scu_kit_mode(kit))->settings.bristles.enabled;
}

static const ScuControl panel_controls[] = {
    SIZE_SLIDER,
    {"saved-size", SCU_CONTROL_CHOICE, .help = N_("Saved Sizes"),
     .offset = offsetof(BrushSize, saved_size), .changed = saved_size_chosen,
     .visible = has_saved_sizes, .adapt = list_saved_sizes},
    {"save-size", SCU_CONTROL_BUTTON, .changed = save_size, .adapt = name_saving},
    SCU_SEPARATOR,
    OPACITY_SLIDER,
    {"stabilizer", SCU_CONTROL_SLIDER, N_("Stabiliser"), .offset = offsetof(BrushSize, stabilizer),
     .max = 1, .unit = SCU_UNIT_PERCENT, .changed = stabilizer_changed},
    {"dirty-brush", SCU_CONTROL_ACTION, .visible = has_bristles},
    {"clean-brush", SCU_CONTROL_ACTION, .visible = has_bristles},
    {0},
};

const ScuPanelClass scu_brush_size_panel = {
    "brush-size",
    .place = SCU_PLACE_SIDE,
    .size = sizeof(BrushSize),
    .controls = panel_controls,
    .refresh = refresh_panel,
};

/* Splits the line art into flat colours on a new layer, which follow each scribble until Done. */
#include "interact/tools/flood.h"
#include "interact/tools/tools.h"

static const ScuChoice unmarked_choices[] = {{N_("Own Colours"), NULL, "distinct"},
                                             {N_("Nearest Scribble"), NULL, "nearest"},
                                             {N_("Left Clear"), NULL, "clear"},
                                             {0}};

typedef struct {
    ScuColor color;
    GArray *points;
} Scribble;

typedef struct {
    ScuCanvasTool tool;
    ScuLayerId art;
    GArray *scribbles;
    bool is_drawing, is_over;
    double gap;
    int unmarked;
} Flats;

static Scribble *scribble_at(const Flats *self, guint index)
{
    return &g_array_index(self->scribbles, Scribble, index);
}

static json_object *command(void *tool)
{
    Flats *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    if (self->is_over)
        return NULL;
    json_object *list = json_object_new_array();
    for (guint i = 0; i < self->scribbles->len; i++) {
        const Scribble *scribble = scribble_at(self, i);
        json_object_array_add(
            list, scu_json_format("{'color': %p, 'points': %p}", scu_json_color(scribble->color),
                                  scu_json_points((ScuPoint *)scribble->points->data,
                                                  (int)scribble->points->len)));
    }
    return scu_json_format("{'op': 'fill.flats', 'layer': %d, 'reference': %s, 'threshold': %f, "
                           "'gap': %f, 'unmarked': %s, 'scribbles': %p}",
                           (int)self->art, scu_flood_reference(editor),
                           scu_editor_number(editor, "fill-threshold"), self->gap,
                           unmarked_choices[self->unmarked].value, list);
}

/* What was committed is a layer of its own now, so another scribble starts afresh. */
static void reset(void *tool)
{
    Flats *self = tool;
    self->is_over = true;
    self->is_drawing = false;
    g_array_set_size(self->scribbles, 0);
}

static void press(void *tool, const ScuPointer *pointer)
{
    Flats *self = tool;
    if (!scu_document_find(scu_editor_document(scu_panel_editor(tool)), self->art))
        self->art = scu_layer_id(scu_editor_active_layer(scu_panel_editor(tool)));
    Scribble scribble = {scu_kit_color(scu_panel_kit(tool)),
                         g_array_new(false, false, sizeof(ScuPoint))};
    g_array_append_vals(scribble.points, &pointer->at, 1);
    g_array_append_val(self->scribbles, scribble);
    self->is_drawing = true;
}

static void drag(void *tool, const ScuPointer *pointer)
{
    Flats *self = tool;
    if (self->is_drawing)
        g_array_append_vals(scribble_at(self, self->scribbles->len - 1)->points, &pointer->at, 1);
    scu_editor_redraw_overlay(scu_panel_editor(tool));
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    Flats *self = tool;
    self->is_drawing = self->is_over = false;
    scu_kit_note_color_use(scu_panel_kit(tool));
    scu_canvas_tool_update(self);
}

static bool step_back(void *tool)
{
    Flats *self = tool;
    if (self->scribbles->len == 0)
        return scu_canvas_tool_discard(tool);
    self->is_drawing = false;
    g_array_set_size(self->scribbles, self->scribbles->len - 1);
    scu_canvas_tool_update(self);
    return true;
}

static void cancel(void *tool)
{
    if (((Flats *)tool)->is_drawing)
        step_back(tool);
}

/* A scribble lies on its own colour, so it needs an edge. */
static void draw(void *tool, ScuOverlay *overlay)
{
    Flats *self = tool;
    for (guint i = 0; i < self->scribbles->len; i++) {
        const Scribble *scribble = scribble_at(self, i);
        ScuPath path = {SCU_PATH_OPEN, (ScuPoint *)scribble->points->data,
                        (int)scribble->points->len};
        const ScuColor colors[] = {
            {0, 0, 0, 0.6},
            {1, 1, 1, 1},
            scu_editor_color_on_screen(scu_panel_editor(tool), scribble->color)};
        for (size_t ring = 0; ring < G_N_ELEMENTS(colors); ring++) {
            path.color = colors[ring];
            path.width = 7 - 2.0 * (double)ring;
            scu_overlay_path(overlay, path);
        }
        scu_overlay_handle(overlay, path.points[0], SCU_HANDLE_SMALL);
    }
}

static void clear_scribble(void *scribble)
{
    g_array_unref(((Scribble *)scribble)->points);
}

static void init(void *tool)
{
    const double gap_inches = 3 / 25.4, least_gap = 12;
    Flats *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    self->art = scu_layer_id(scu_editor_active_layer(editor));
    self->gap = round(CLAMP(gap_inches * scu_editor_canvas(editor)->dpi, least_gap, 256));
    self->scribbles = g_array_new(false, false, sizeof(Scribble));
    g_array_set_clear_func(self->scribbles, clear_scribble);
}

static void clear(void *tool)
{
    g_array_unref(((Flats *)tool)->scribbles);
}

static const ScuControl controls[] = {
    {"hint", SCU_CONTROL_LABEL, N_("Scribble to choose colours")},
    {"gap", SCU_CONTROL_SLIDER, N_("Close Gaps"), .offset = offsetof(Flats, gap), .max = 256,
     .unit = SCU_UNIT_WHOLE_PIXELS, .scale = SCU_SCALE_CUBIC},
    {"unmarked", SCU_CONTROL_DROP_DOWN, N_("Areas Without a Scribble"),
     .offset = offsetof(Flats, unmarked), .setting = "flats-unmarked", .choices = unmarked_choices},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_flats_tool = {
    {"flats", N_("Flats"), SCU_PLACE_TOOL, sizeof(Flats), .controls = controls, .init = init,
     .start = scu_canvas_tool_update, .clear = clear},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .draw = draw,
    .command = command,
    .reset = reset,
    .step_back = step_back,
    .paints = true,
};

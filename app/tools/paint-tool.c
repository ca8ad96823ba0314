#include "tools/paint-tool.h"

#include "core/stroke.h"
#include "tools/overlay.h"
#include "widgets/controls.h"

typedef struct {
    Studio *studio;
    StudioStroke *stroke;
    StudioMode mode;
    bool hovering, is_line, told_of_shape;
    ScuPoint pointer;
    ScuBrush *outlined;
    GArray *outline;

    /* The last stroke. A shape is committed at once, like any other, and edited by undoing it and
     * painting it again. */
    ScuStrokeOptions options;
    ScuBrush *brush;
    GArray *samples;
    ScuShape shape;
    ScuDocument *with_shape; /* the document that it left, or NULL if it was no shape */
    int handle;
    GtkWidget *shape_bar, *edit_shape;
} StudioPaintToolPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(StudioPaintTool, studio_paint_tool, studio_tool_get_type())

typedef StudioPaintToolPrivate Painter;

static Painter *painter_of(void *tool)
{
    return studio_paint_tool_get_instance_private(tool);
}

static const char *shape_title(const ScuShape *shape)
{
    static const char *const titles[] = {N_("Line"),      N_("Arc"),     N_("Ellipse"),
                                         N_("Rectangle"), N_("Polygon"), N_("Polyline")};
    return _(titles[shape->kind]);
}

/* --- Shapes --- */

static bool shape_is_last_step(Painter *self)
{
    return self->with_shape && self->with_shape == studio_document(self->studio);
}

static bool is_editing_shape(Painter *self)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->edit_shape));
}

static void forget_shape(void *tool)
{
    Painter *self = painter_of(tool);
    g_clear_pointer(&self->with_shape, scu_document_unref);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->edit_shape), FALSE);
    gtk_widget_set_visible(self->shape_bar, FALSE);
    gtk_widget_set_visible(tool, gtk_widget_get_last_child(tool) != self->shape_bar);
}

static void stroke_ended(void *tool, const ScuShape *shape)
{
    Painter *self = painter_of(tool);
    if (self->stroke)
        return; /* the next has begun */
    g_clear_pointer(&self->with_shape, scu_document_unref);
    if (!shape) {
        forget_shape(tool);
        return;
    }
    self->shape = *shape;
    self->with_shape = scu_document_ref(studio_document(self->studio));
    gtk_widget_set_visible(self->shape_bar, TRUE);
    gtk_widget_set_visible(tool, TRUE);
    studio_redraw_overlay(self->studio);
}

static void document_changed(void *tool)
{
    Painter *self = painter_of(tool);
    if (self->with_shape && !shape_is_last_step(self))
        forget_shape(tool);
}

static void reopen_shape(Painter *self)
{
    g_clear_pointer(&self->with_shape, scu_document_unref);
    studio_engine_run(self->studio->engine, studio_json("{'op': 'undo'}"));
    self->stroke = studio_stroke_begin(self->studio->engine, &self->options);
    studio_stroke_add(self->stroke, (ScuPenSample *)self->samples->data, self->samples->len);
    studio_stroke_set_shape(self->stroke, &self->shape);
}

static void make_regular(void *tool)
{
    Painter *self = painter_of(tool);
    if (!shape_is_last_step(self) || self->stroke)
        return;
    scu_shape_make_regular(&self->shape);
    reopen_shape(self);
    studio_stroke_end(g_steal_pointer(&self->stroke), stroke_ended, tool);
}

/* --- Strokes --- */

static void add_sample(Painter *self, const ScuPenSample *sample)
{
    g_array_append_vals(self->samples, sample, 1);
    studio_stroke_add(self->stroke, sample, 1);
}

static void add_line(Painter *self, ScuPenSample from, ScuPenSample to)
{
    enum { PIECES = 48 };
    const double seconds = 0.4, least_pressure = 0.6;
    for (int i = 0; i <= PIECES; i++) {
        double along = (double)i / PIECES;
        ScuPenSample sample = to;
        sample.time = to.time - seconds * (1 - along);
        sample.x = from.x + (to.x - from.x) * along;
        sample.y = from.y + (to.y - from.y) * along;
        sample.pressure = fmax(to.pressure, least_pressure);
        add_sample(self, &sample);
    }
}

static void hover(StudioTool *tool, const StudioPointer *pointer)
{
    Painter *self = painter_of(tool);
    self->hovering = pointer && pointer->device != STUDIO_FINGER;
    if (pointer) {
        self->pointer = pointer->at;
        self->mode = pointer->device == STUDIO_PEN_ERASER ? STUDIO_ERASE
                                                          : studio_kit_mode(self->studio->kit);
    }
    studio_redraw_overlay(self->studio);
}

static void prepare_options(StudioTool *tool, const StudioPointer *pointer)
{
    Painter *self = painter_of(tool);
    const ScuView *view = studio_view_get(self->studio->view);
    self->options = studio_kit_stroke_options(self->studio->kit, self->mode);
    self->options.symmetry = self->studio->symmetry;
    self->options.view_zoom = view->zoom;
    self->options.view_rotation = view->rotation;
    self->options.live = true;
    g_clear_pointer(&self->brush, scu_brush_unref);
    self->brush = scu_brush_ref(self->options.brush);
    if (STUDIO_PAINT_TOOL_GET_CLASS(tool)->prepare)
        STUDIO_PAINT_TOOL_GET_CLASS(tool)->prepare(STUDIO_PAINT_TOOL(tool), &self->options,
                                                   pointer);
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    Painter *self = painter_of(tool);
    hover(tool, pointer);
    self->handle = -1;
    if (is_editing_shape(self) && shape_is_last_step(self)) {
        self->handle =
            studio_find_handle(self->studio->view, self->shape.handles, self->shape.count, pointer);
        if (self->handle >= 0)
            reopen_shape(self);
        else
            forget_shape(tool);
        return;
    }
    forget_shape(tool);
    prepare_options(tool, pointer);
    self->stroke = studio_stroke_begin(self->studio->engine, &self->options);
    self->told_of_shape = false;
    self->is_line = pointer->keys & GDK_SHIFT_MASK && self->samples->len > 0;
    ScuPenSample from = self->is_line
                            ? g_array_index(self->samples, ScuPenSample, self->samples->len - 1)
                            : pointer->sample;
    g_array_set_size(self->samples, 0);
    if (self->is_line)
        add_line(self, from, pointer->sample);
    else
        add_sample(self, &pointer->sample);
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    Painter *self = painter_of(tool);
    self->pointer = pointer->at;
    if (self->stroke && self->handle >= 0) {
        scu_shape_move_handle(&self->shape, self->handle, pointer->at);
        studio_stroke_set_shape(self->stroke, &self->shape);
    } else if (self->stroke) {
        add_sample(self, &pointer->sample);
    }
    studio_redraw_overlay(self->studio);
}

static void rest(StudioTool *tool, double time)
{
    Painter *self = painter_of(tool);
    if (!self->stroke || self->handle >= 0)
        return;
    StudioSettings *settings = self->studio->settings;
    bool snaps = studio_settings_flag(settings, "hold-to-snap") && !self->is_line;
    studio_stroke_rest(self->stroke, time,
                       snaps ? studio_settings_number(settings, "hold-seconds") : 0);
    ScuShape shape;
    if (!self->told_of_shape && studio_stroke_shape(self->stroke, &shape)) {
        self->told_of_shape = true;
        studio_notice(self->studio, "%s", shape_title(&shape));
    }
}

static void release(StudioTool *tool, G_GNUC_UNUSED const StudioPointer *pointer)
{
    Painter *self = painter_of(tool);
    if (!self->stroke)
        return;
    studio_stroke_end(g_steal_pointer(&self->stroke), stroke_ended, tool);
    if (self->options.tool == SCU_TOOL_BRUSH)
        studio_kit_note_color_use(self->studio->kit);
}

static void cancel(StudioTool *tool)
{
    Painter *self = painter_of(tool);
    if (!self->stroke)
        return;
    studio_stroke_cancel(g_steal_pointer(&self->stroke));
    if (self->handle >= 0)
        studio_engine_run(self->studio->engine, studio_json("{'op': 'redo'}"));
    forget_shape(tool);
}

/* --- The cursor --- */

static bool shows_outline(Painter *self)
{
    return self->hovering && !is_editing_shape(self) &&
           studio_settings_flag(self->studio->settings, "brush-cursor");
}

static const char *cursor(StudioTool *tool)
{
    return shows_outline(painter_of(tool)) ? "none" : "crosshair";
}

static void trace_outline(Painter *self, cairo_t *cr, double radius)
{
    const ScuBrush *brush = studio_kit_brush(self->studio->kit, self->mode);
    if (brush != self->outlined) {
        g_clear_pointer(&self->outlined, scu_brush_unref);
        g_clear_pointer(&self->outline, g_array_unref);
        self->outlined = scu_brush_ref(brush);
        self->outline = scu_brush_outline(brush);
    }
    const ScuPoint *ends = (ScuPoint *)self->outline->data;
    for (guint i = 0; i < self->outline->len; i++) {
        ScuPoint point = studio_view_to_widget(
            self->studio->view,
            (ScuPoint){self->pointer.x + radius * ends[i].x, self->pointer.y + radius * ends[i].y});
        if (i % 2 == 1)
            cairo_line_to(cr, point.x, point.y);
        else if (i == 0 || studio_distance(ends[i], ends[i - 1]) > 0)
            cairo_move_to(cr, point.x, point.y);
    }
}

static void trace_sight(cairo_t *cr, ScuPoint middle)
{
    static const ScuPoint ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        cairo_move_to(cr, middle.x + 6 * ways[i].x, middle.y + 6 * ways[i].y);
        cairo_rel_line_to(cr, 4 * ways[i].x, 4 * ways[i].y);
    }
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    Painter *self = painter_of(tool);
    StudioView *view = self->studio->view;
    for (int i = 0; is_editing_shape(self) && i < self->shape.count; i++)
        studio_draw_handle(cr, view, self->shape.handles[i], STUDIO_HANDLE_PLAIN);
    if (!shows_outline(self))
        return;
    double radius = studio_kit_radius(self->studio->kit, self->mode);
    double on_screen = radius * studio_view_magnification(view);
    if (on_screen >= 2)
        trace_outline(self, cr, radius);
    /* An outline that is tiny, or mostly out of sight, does not say where the pen is. */
    if (on_screen < 4 || on_screen > 150)
        trace_sight(cr, studio_view_to_widget(view, self->pointer));
    studio_draw_outline(cr);
}

static void brush_changed(void *tool)
{
    Painter *self = painter_of(tool);
    if (!self->stroke)
        self->mode = studio_kit_mode(self->studio->kit);
    studio_redraw_overlay(self->studio);
}

static void finalize(GObject *object)
{
    Painter *self = painter_of(object);
    g_clear_pointer(&self->with_shape, scu_document_unref);
    g_clear_pointer(&self->brush, scu_brush_unref);
    g_clear_pointer(&self->outlined, scu_brush_unref);
    g_clear_pointer(&self->outline, g_array_unref);
    g_array_unref(self->samples);
    G_OBJECT_CLASS(studio_paint_tool_parent_class)->finalize(object);
}

static void studio_paint_tool_class_init(StudioPaintToolClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->rest = rest;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->hover = hover;
    tool_class->cursor = cursor;
    tool_class->draw = draw;
    tool_class->paints = true;
}

static void studio_paint_tool_init(StudioPaintTool *tool)
{
    Painter *self = painter_of(tool);
    self->samples = g_array_new(FALSE, FALSE, sizeof(ScuPenSample));
    self->shape_bar = studio_add(tool, studio_row(4));
    self->edit_shape = studio_add(self->shape_bar, studio_text_toggle(_("Edit Shape")));
    GtkWidget *regular = studio_add(self->shape_bar, studio_text_button(_("Make Regular")));
    gtk_widget_add_css_class(regular, "flat");
    gtk_widget_set_tooltip_text(regular, _("A circle, a square, or a line at a multiple of 15°"));
    studio_watch(regular, "clicked", make_regular, tool);
    gtk_widget_set_visible(self->shape_bar, FALSE);
}

void studio_paint_tool_set_studio(StudioPaintTool *self, Studio *studio)
{
    painter_of(self)->studio = studio;
    studio_watch(studio->engine, "changed", document_changed, self);
    studio_watch(studio->kit, "brush-changed", brush_changed, self);
    studio_watch(painter_of(self)->edit_shape, "toggled", studio_redraw_overlay, studio);
}

StudioTool *studio_paint_tool_new(Studio *studio)
{
    StudioPaintTool *self = g_object_new(studio_paint_tool_get_type(), NULL);
    studio_paint_tool_set_studio(self, studio);
    return STUDIO_TOOL(self);
}

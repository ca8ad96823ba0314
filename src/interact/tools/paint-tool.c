#include "interact/tools/paint-tool.h"

#include "brush/brush.h"
#include "document/target.h"
#include "interact/core/messages.h"
#include "interact/core/rasterize-prompt.h"
#include "interact/tools/tools.h"
#include "interact/tools/wet-clock.h"

static void redraw(void *tool)
{
    scu_editor_redraw_overlay(scu_panel_editor(tool));
}

/* --- Shapes --- */

static void keep_shape(ScuPaintTool *self, ScuSnappedStroke *snapped)
{
    if (snapped || self->has_shape)
        scu_panel_changed(self);
    g_clear_pointer(&self->snapped, scu_snapped_stroke_free);
    self->snapped = snapped;
    self->has_shape = snapped != NULL;
    self->is_editing_shape &= self->has_shape;
    if (snapped)
        self->shape = *scu_snapped_stroke_shape(snapped);
    redraw(self);
}

static void forget_outdated_shape(ScuPaintTool *self)
{
    const ScuDocument *document = scu_editor_document(scu_panel_editor(self));
    if (self->snapped && !scu_snapped_stroke_is_current(self->snapped, document))
        keep_shape(self, NULL);
}

static void stroke_ended(void *tool, ScuSnappedStroke *snapped)
{
    ScuPaintTool *self = tool;
    if (self->stroke) /* the next has begun */
        g_clear_pointer(&snapped, scu_snapped_stroke_free);
    keep_shape(self, snapped);
    forget_outdated_shape(self);
}

static void end_stroke(ScuPaintTool *self, bool keep)
{
    self->tip = (ScuPredictedTip){0};
    g_clear_error(&self->refusal);
    if (self->stroke)
        scu_stroke_queue_end(g_steal_pointer(&self->stroke), keep, stroke_ended, self);
}

static void reopen_shape(ScuPaintTool *self)
{
    self->stroke = scu_stroke_queue_reopen(scu_panel_engine(self), g_steal_pointer(&self->snapped));
}

static void make_regular(void *tool)
{
    ScuPaintTool *self = tool;
    if (!self->snapped || self->stroke)
        return;
    scu_shape_make_regular(&self->shape);
    reopen_shape(self);
    scu_stroke_queue_set_shape(self->stroke, &self->shape);
    end_stroke(self, true);
}

static bool has_shape(void *tool)
{
    return ((ScuPaintTool *)tool)->has_shape;
}

/* --- Strokes --- */

static void add_sample(ScuPaintTool *self, const ScuPenSample *sample)
{
    self->last = *sample;
    self->has_painted = true;
    scu_predicted_tip_follow(&self->tip, sample);
    scu_stroke_queue_add(self->stroke, sample, 1);
}

static void add_line(ScuPaintTool *self, ScuPenSample from, ScuPenSample to)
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

static void follow_pointer(ScuPaintTool *self, const ScuPointer *pointer)
{
    self->hovering = pointer && pointer->device != SCU_FINGER;
    if (pointer) {
        self->pointer = pointer->at;
        self->mode =
            pointer->device == SCU_PEN_ERASER ? SCU_MODE_ERASE : scu_kit_mode(scu_panel_kit(self));
    }
    redraw(self);
}

static void hover(void *tool, const ScuPointer *pointer)
{
    ScuPaintTool *self = tool;
    follow_pointer(self, pointer);
    if (self->approach_count == SCU_APPROACH_SAMPLES)
        memmove(self->approach, self->approach + 1, --self->approach_count * sizeof(ScuPenSample));
    if (pointer)
        self->approach[self->approach_count++] = pointer->sample;
    else
        self->approach_count = 0;
}

static void explain_white_watercolor(ScuEditor *editor, const ScuStrokeOptions *options)
{
    const double nearly_white = 0.94;
    const ScuBrushSettings *settings = &options->brush->settings;
    const ScuDocument *document = scu_editor_document(editor);
    ScuColor color = options->color;
    if (options->tool == SCU_TOOL_BRUSH && settings->wet.concentration > 0 &&
        fmin(color.r, fmin(color.g, color.b)) > nearly_white &&
        !scu_paint_goes_to_mask(document, scu_editor_active_layer(editor)))
        scu_show_notice(editor, "%s", _("White watercolour is clear. Use gouache to cover."));
}

static bool begin_stroke(ScuPaintTool *self, const ScuPointer *pointer)
{
    ScuEditor *editor = scu_panel_editor(self);
    const ScuView *view = scu_viewport_get(scu_editor_viewport(editor));
    ScuStrokeOptions options = scu_kit_stroke_options(scu_panel_kit(self), self->mode);
    options.symmetry = scu_editor_symmetry(editor);
    options.view_zoom = view->zoom;
    options.view_rotation = view->rotation;
    options.live = true;
    if (self->prepare)
        self->prepare(self, &options, pointer);
    if (!scu_editor_check_takes_stroke(editor, &options, &self->refusal))
        return false;
    self->lays_color = options.tool == SCU_TOOL_BRUSH;
    self->told_of_shape = false;
    self->is_line = pointer->held & SCU_HELD_SHIFT && self->has_painted;
    self->stroke = scu_stroke_queue_begin(scu_panel_engine(self), &options, self->approach,
                                          self->is_line ? 0 : self->approach_count);
    self->approach_count = 0;
    scu_predicted_tip_begin(&self->tip, editor, &options);
    if (scu_brush_is_wet(&options.brush->settings)) {
        scu_wet_clock_wake(editor);
        explain_white_watercolor(editor, &options);
    }
    return true;
}

static void press(void *tool, const ScuPointer *pointer)
{
    ScuPaintTool *self = tool;
    follow_pointer(self, pointer);
    self->handle = -1;
    if (self->is_editing_shape) {
        self->handle =
            scu_canvas_tool_find_handle(self, self->shape.handles, self->shape.count, pointer);
        if (self->handle < 0)
            keep_shape(self, NULL);
        else if (self->snapped)
            reopen_shape(self);
        return;
    }
    keep_shape(self, NULL);
    if (!begin_stroke(self, pointer))
        return;
    if (self->is_line)
        add_line(self, self->last, pointer->sample);
    else
        add_sample(self, &pointer->sample);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    ScuPaintTool *self = tool;
    self->pointer = pointer->at;
    /* The handle may have been grabbed again before the engine gave the shape back. */
    if (self->handle >= 0 && !self->stroke && self->snapped)
        reopen_shape(self);
    if (self->stroke && self->handle >= 0) {
        scu_shape_move_handle(&self->shape, self->handle, pointer->at);
        scu_stroke_queue_set_shape(self->stroke, &self->shape);
    } else if (self->stroke) {
        add_sample(self, &pointer->sample);
    }
    redraw(self);
}

static void predict(void *tool, const ScuPointer *pointer)
{
    ScuPaintTool *self = tool;
    if (!self->told_of_shape)
        scu_predicted_tip_extend(&self->tip, pointer->at);
}

static void rest(void *tool, double time)
{
    static const char *const titles[] = {N_("Line"),      N_("Arc"),     N_("Ellipse"),
                                         N_("Rectangle"), N_("Polygon"), N_("Polyline")};
    ScuPaintTool *self = tool;
    ScuEditor *editor = scu_panel_editor(self);
    if (!self->stroke || self->handle >= 0)
        return;
    if (time > self->last.time && self->tip.prediction_count > 0) { /* the pen has stopped */
        self->tip.prediction_count = 0;
        redraw(self);
    }
    bool snaps = scu_editor_flag(editor, "hold-to-snap") && !self->is_line;
    scu_stroke_queue_rest(self->stroke, time,
                          snaps ? scu_editor_number(editor, "hold-seconds") : 0);
    ScuShape shape;
    if (!self->told_of_shape && scu_stroke_queue_shape(self->stroke, &shape)) {
        self->told_of_shape = true;
        scu_show_notice(editor, "%s", _(titles[shape.kind]));
    }
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    ScuPaintTool *self = tool;
    if (self->refusal)
        scu_editor_ask_about_stroke(scu_panel_editor(self), self->refusal->message,
                                    self->mode == SCU_MODE_PAINT);
    if (self->stroke && self->lays_color)
        scu_kit_note_color_use(scu_panel_kit(self));
    end_stroke(self, true);
}

static void cancel(void *tool)
{
    end_stroke(tool, false);
}

/* --- The cursor --- */

static bool shows_outline(ScuPaintTool *self)
{
    return self->hovering && !self->is_editing_shape &&
           scu_editor_flag(scu_panel_editor(self), "brush-cursor");
}

static const char *cursor(void *tool)
{
    return shows_outline(tool) ? "none" : "crosshair";
}

static void draw_outline(ScuPaintTool *self, ScuOverlay *overlay, double radius)
{
    const ScuBrush *brush = scu_kit_brush(scu_panel_kit(self), self->mode);
    if (brush != self->outlined) {
        g_clear_pointer(&self->outlined, scu_brush_unref);
        g_clear_pointer(&self->outline, g_array_unref);
        self->outlined = scu_brush_ref(brush);
        self->outline = scu_brush_outline(brush);
    }
    g_autofree ScuPoint *ends = g_new(ScuPoint, self->outline->len);
    for (guint i = 0; i < self->outline->len; i++)
        ends[i] = point_along(self->pointer, g_array_index(self->outline, ScuPoint, i), radius);
    scu_overlay_lines(overlay, SCU_PATH_SEGMENTS, ends, (int)self->outline->len, SCU_LINE_SOLID);
}

static void draw_crosshair(ScuOverlay *overlay, ScuViewport *viewport, ScuPoint at)
{
    enum { ENDS = 8 };
    ScuPoint ends[ENDS], middle = scu_viewport_to_widget(viewport, at), way = {1, 0};
    for (int i = 0; i < ENDS; i += 2, way = point_quarter_turn(way)) {
        ends[i] = scu_viewport_to_canvas(viewport, point_along(middle, way, 6));
        ends[i + 1] = scu_viewport_to_canvas(viewport, point_along(middle, way, 10));
    }
    scu_overlay_lines(overlay, SCU_PATH_SEGMENTS, ends, ENDS, SCU_LINE_SOLID);
}

static void draw(void *tool, ScuOverlay *overlay)
{
    ScuPaintTool *self = tool;
    ScuViewport *viewport = scu_panel_viewport(self);
    for (int i = 0; self->is_editing_shape && i < self->shape.count; i++)
        scu_overlay_handle(overlay, self->shape.handles[i], SCU_HANDLE_PLAIN);
    scu_predicted_tip_draw(&self->tip, overlay);
    if (!shows_outline(self))
        return;
    double radius = scu_kit_radius(scu_panel_kit(self), self->mode);
    double on_screen = radius * scu_viewport_magnification(viewport);
    if (on_screen >= 2)
        draw_outline(self, overlay, radius);
    /* An outline that is tiny, or mostly out of sight, does not say where the pen is. */
    if (on_screen < 4 || on_screen > 150)
        draw_crosshair(overlay, viewport, self->pointer);
}

static void on_event(void *tool, ScuEvent event)
{
    ScuPaintTool *self = tool;
    if (event == SCU_EVENT_DOCUMENT) {
        forget_outdated_shape(self);
    } else if (!self->stroke) {
        self->mode = scu_kit_mode(scu_panel_kit(self));
        redraw(self);
    }
}

static void clear(void *tool)
{
    ScuPaintTool *self = tool;
    g_clear_pointer(&self->snapped, scu_snapped_stroke_free);
    g_clear_pointer(&self->outlined, scu_brush_unref);
    g_clear_pointer(&self->outline, g_array_unref);
    g_clear_error(&self->refusal);
}

static bool is_on_lines(void *tool)
{
    return scu_editor_is_on_lines(scu_panel_editor(tool));
}

static bool holds_wet_brush(void *tool)
{
    ScuEditor *editor = scu_panel_editor(tool);
    ScuKit *kit = scu_panel_kit(tool);
    return editor == scu_editor_main(editor) && scu_editor_document(editor) &&
           scu_kit_mode(kit) == SCU_MODE_PAINT &&
           scu_brush_is_wet(&scu_kit_brush(kit, SCU_MODE_PAINT)->settings);
}

static const ScuControl controls[] = {
    {"dry-paint", SCU_CONTROL_ACTION, .visible = holds_wet_brush},
    {"pause-water", SCU_CONTROL_ACTION, .visible = holds_wet_brush},
    {"show-wet", SCU_CONTROL_ACTION, .visible = holds_wet_brush},
    {"wet-paint", SCU_CONTROL_ACTION, .visible = holds_wet_brush},
    {"edit-lines", SCU_CONTROL_ACTION, .visible = is_on_lines},
    {"edit-shape", SCU_CONTROL_TOGGLE, N_("Edit Shape"),
     .offset = offsetof(ScuPaintTool, is_editing_shape), .changed = redraw, .visible = has_shape},
    {"make-regular", SCU_CONTROL_BUTTON, N_("Make Regular"),
     .help = N_("A circle, a square, or a line at a multiple of 15°"), .changed = make_regular,
     .visible = has_shape},
    {0},
};

const ScuCanvasToolClass scu_paint_tool = {
    {"paint", NULL, SCU_PLACE_TOOL, sizeof(ScuPaintTool), .controls = controls, .clear = clear,
     .events = SCU_EVENT_DOCUMENT | SCU_EVENT_BRUSH, .on_event = on_event},
    .press = press,
    .drag = drag,
    .predict = predict,
    .release = release,
    .cancel = cancel,
    .rest = rest,
    .hover = hover,
    .cursor = cursor,
    .draw = draw,
    .paints = true,
};

#include "canvas/canvas.h"

#include "canvas/guide-lines.h"
#include "canvas/picture.h"
#include "canvas/router.h"
#include "canvas/wheel.h"
#include "tools/overlay.h"

struct _StudioCanvas {
    GtkWidget parent;
    Studio *studio;
    GtkWidget *picture, *guide_lines;
    StudioRouter router;
    GtkEventController *window_keys;
    GdkModifierType keys;
    const char *cursor;
};

G_DEFINE_FINAL_TYPE(StudioCanvas, studio_canvas, GTK_TYPE_WIDGET)

/* The tool whose cursor and overlay show, or NULL while keys have put it aside. */
static StudioTool *tool_on_show(StudioCanvas *self)
{
    if (self->router.drag.tool)
        return self->router.drag.tool;
    bool put_aside = studio_router_use(&self->router, self->keys) != STUDIO_USE_TOOL &&
                     STUDIO_TOOL_GET_CLASS(self->studio->tool)->paints;
    return put_aside ? NULL : self->studio->tool;
}

static void update_cursor(StudioCanvas *self)
{
    StudioTool *tool = tool_on_show(self);
    const char *name = "crosshair";
    if (self->router.space_held && !self->router.drag.tool)
        name = "grab";
    else if (tool && STUDIO_TOOL_GET_CLASS(tool)->cursor)
        name = STUDIO_TOOL_GET_CLASS(tool)->cursor(tool);
    if (g_strcmp0(name, self->cursor) != 0)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
    self->cursor = name;
}

static void overlay_changed(StudioCanvas *self)
{
    update_cursor(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void studio_canvas_feed(StudioCanvas *self, const StudioInput *input)
{
    if (!studio_document(self->studio))
        return;
    if (input->phase == STUDIO_PRESS)
        gtk_widget_grab_focus(GTK_WIDGET(self));
    self->keys = input->keys;
    studio_router_feed(&self->router, input);
    update_cursor(self);
}

static void pointer_left(StudioCanvas *self)
{
    StudioTool *tool = self->studio->tool;
    if (STUDIO_TOOL_GET_CLASS(tool)->hover && !self->router.drag.tool)
        STUDIO_TOOL_GET_CLASS(tool)->hover(tool, NULL);
}

static void settle(StudioCanvas *self)
{
    if (self->router.drag.use == STUDIO_USE_TOOL)
        studio_drag_end(&self->router.drag);
}

/* --- Keys that are held --- */

/* An arrow moves what the tool holds by a pixel, or by ten with Shift, or else the view. */
static void nudge(StudioCanvas *self, guint key, GdkModifierType keys)
{
    const double pan_step = 60;
    double dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    double dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    double step = keys & GDK_SHIFT_MASK ? 10 : 1, along_x = dx, along_y = dy;
    scu_view_direction_to_canvas(studio_view_get(self->studio->view), &along_x, &along_y);
    /* A handle is nudged by a drag, and a tool takes one of those at a time. */
    if (self->router.drag.tool && studio_tool_chosen_handle(self->studio->tool, &(ScuPoint){0}))
        return;
    if (!studio_tool_nudge(self->studio->tool, self->studio->view, step * round(along_x),
                           step * round(along_y)))
        studio_view_pan(self->studio->view, -dx * pan_step, -dy * pan_step);
}

static gboolean key_changed(StudioCanvas *self, guint key, GdkModifierType keys, bool down)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    if (down && (!gtk_widget_get_mapped(GTK_WIDGET(self)) || (focus && focus != GTK_WIDGET(self))))
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_space) {
        self->router.space_held = down;
    } else if (key == GDK_KEY_Alt_L || key == GDK_KEY_Alt_R) {
        self->keys = down ? self->keys | GDK_ALT_MASK : self->keys & ~GDK_ALT_MASK;
    } else if (key == GDK_KEY_Escape && down && self->router.drag.tool) {
        studio_drag_cancel(&self->router.drag);
    } else if (key >= GDK_KEY_Left && key <= GDK_KEY_Down && down &&
               !(keys & (GDK_CONTROL_MASK | GDK_ALT_MASK))) {
        nudge(self, key, keys);
    } else {
        return GDK_EVENT_PROPAGATE;
    }
    overlay_changed(self);
    return GDK_EVENT_STOP;
}

static gboolean key_pressed(StudioCanvas *self, guint key, G_GNUC_UNUSED guint code,
                            GdkModifierType keys)
{
    return key_changed(self, key, keys, true);
}

static void key_released(StudioCanvas *self, guint key)
{
    key_changed(self, key, 0, false);
}

/* The release of a key may go to another window. */
static void forget_keys(StudioCanvas *self)
{
    self->router.space_held = false;
    self->keys = 0;
    overlay_changed(self);
}

static void root(GtkWidget *widget)
{
    StudioCanvas *self = STUDIO_CANVAS(widget);
    GTK_WIDGET_CLASS(studio_canvas_parent_class)->root(widget);
    self->window_keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(self->window_keys, GTK_PHASE_CAPTURE);
    studio_watch(self->window_keys, "key-pressed", key_pressed, self);
    studio_watch(self->window_keys, "key-released", key_released, self);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(widget)), self->window_keys);
}

static void unroot(GtkWidget *widget)
{
    StudioCanvas *self = STUDIO_CANVAS(widget);
    studio_drag_end(&self->router.drag);
    gtk_widget_remove_controller(GTK_WIDGET(gtk_widget_get_root(widget)),
                                 g_steal_pointer(&self->window_keys));
    GTK_WIDGET_CLASS(studio_canvas_parent_class)->unroot(widget);
}

/* --- Drawing --- */

static void ring_chosen_handle(StudioTool *tool, StudioView *view, cairo_t *cr)
{
    const double radius = 12;
    ScuPoint at;
    if (!studio_tool_chosen_handle(tool, &at))
        return;
    studio_trace_circle(cr, view, at, radius / studio_view_magnification(view));
    cairo_set_source_rgb(cr, 1, 0.62, 0.1);
    cairo_set_line_width(cr, 3);
    cairo_stroke(cr);
}

/* The node is only as large as what was drawn: a cursor must not cost a window's worth of pixels.
 */
static void draw_overlay(StudioCanvas *self, GtkSnapshot *snapshot)
{
    StudioTool *tool = tool_on_show(self);
    if (tool && self->router.drag.tool && self->router.drag.use > STUDIO_USE_PICK &&
        !STUDIO_TOOL_GET_CLASS(self->studio->tool)->paints)
        tool = self->studio->tool; /* its handles stay while the view moves */
    if (!tool || !STUDIO_TOOL_GET_CLASS(tool)->draw || !studio_document(self->studio))
        return;
    GtkWidget *widget = GTK_WIDGET(self);
    cairo_rectangle_t ink = {0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
    cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &ink);
    cairo_t *cr = cairo_create(recording);
    STUDIO_TOOL_GET_CLASS(tool)->draw(tool, cr);
    ring_chosen_handle(tool, self->studio->view, cr);
    cairo_destroy(cr);

    cairo_recording_surface_ink_extents(recording, &ink.x, &ink.y, &ink.width, &ink.height);
    if (ink.width > 0 && ink.height > 0) {
        cr = gtk_snapshot_append_cairo(
            snapshot,
            &GRAPHENE_RECT_INIT((float)ink.x, (float)ink.y, (float)ink.width, (float)ink.height));
        cairo_set_source_surface(cr, recording, 0, 0);
        cairo_paint(cr);
        cairo_destroy(cr);
    }
    cairo_surface_destroy(recording);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GTK_WIDGET_CLASS(studio_canvas_parent_class)->snapshot(widget, snapshot);
    draw_overlay(STUDIO_CANVAS(widget), snapshot);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    StudioCanvas *self = STUDIO_CANVAS(widget);
    studio_view_set_viewport(self->studio->view, width, height,
                             gtk_widget_get_scale_factor(widget));
    gtk_widget_allocate(self->picture, width, height, baseline, NULL);
    gtk_widget_allocate(self->guide_lines, width, height, baseline, NULL);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, G_GNUC_UNUSED int *minimum_baseline,
                    G_GNUC_UNUSED int *natural_baseline)
{
    gtk_widget_measure(STUDIO_CANVAS(widget)->picture, orientation, for_size, minimum, natural,
                       NULL, NULL);
}

static void dispose(GObject *object)
{
    StudioCanvas *self = STUDIO_CANVAS(object);
    g_clear_pointer(&self->picture, gtk_widget_unparent);
    g_clear_pointer(&self->guide_lines, gtk_widget_unparent);
    G_OBJECT_CLASS(studio_canvas_parent_class)->dispose(object);
}

static void studio_canvas_class_init(StudioCanvasClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->root = root;
    widget_class->unroot = unroot;
    widget_class->snapshot = snapshot;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void studio_canvas_init(StudioCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_add_css_class(widget, "canvas");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Canvas"),
                                   -1);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(gtk_widget_queue_allocate), NULL);
    studio_read_input(widget, (StudioInputFunc)studio_canvas_feed, true);
    GtkEventController *motion = gtk_event_controller_motion_new();
    studio_watch(motion, "leave", pointer_left, self);
    gtk_widget_add_controller(widget, motion);
}

GtkWidget *studio_canvas_new(Studio *studio)
{
    StudioCanvas *self = g_object_new(studio_canvas_get_type(), NULL);
    GtkWidget *widget = GTK_WIDGET(self);
    self->studio = studio;
    studio->canvas = widget;
    studio_router_init(&self->router, studio, widget);
    self->picture = studio_picture_new(studio);
    self->guide_lines = studio_guide_lines_new(studio);
    gtk_widget_set_parent(self->picture, widget);
    gtk_widget_set_parent(self->guide_lines, widget);
    studio_add_wheel(widget, studio);
    studio_watch(studio, "overlay-changed", overlay_changed, self);
    studio_watch(studio, "settle", settle, self);
    studio_watch(studio->view, "changed", overlay_changed, self);
    studio_watch(studio->window, "notify::is-active", forget_keys, self);
    return widget;
}

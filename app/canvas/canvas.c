#include "canvas/canvas.h"

#include "canvas/input.h"
#include "canvas/paths.h"
#include "canvas/picture.h"
#include "canvas/pixel-grid.h"
#include "canvas/sprite.h"

struct _StudioCanvas {
    GtkWidget parent;
    StudioHost *host;
    GtkWidget *picture;
    GskRenderNode *guides; /* kept, so that the cursor's moving does not draw them again */
    bool guides_are_stale;
    StudioSprite *overlay;
    const char *cursor;
    guint tick;
};

G_DEFINE_FINAL_TYPE(StudioCanvas, studio_canvas, GTK_TYPE_WIDGET)

static ScuStudio *studio_of(void *canvas)
{
    return studio_host_studio(STUDIO_CANVAS(canvas)->host);
}

static gboolean tick(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                     G_GNUC_UNUSED void *data)
{
    if (scu_studio_tick(studio_of(widget)))
        return G_SOURCE_CONTINUE;
    STUDIO_CANVAS(widget)->tick = 0;
    return G_SOURCE_REMOVE;
}

static void update_cursor(StudioCanvas *self)
{
    const char *name = scu_studio_cursor(studio_of(self));
    if (g_strcmp0(name, self->cursor) != 0)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
    self->cursor = name;
}

static void redraw(StudioCanvas *self, unsigned parts)
{
    if (parts & SCU_REDRAW_TICKS && !self->tick)
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), tick, NULL, NULL);
    if (parts & SCU_REDRAW_OVERLAY)
        update_cursor(self);
    self->guides_are_stale |= (parts & SCU_REDRAW_GUIDES) != 0;
    if (parts & (SCU_REDRAW_GUIDES | SCU_REDRAW_OVERLAY))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void take_input(void *canvas, const ScuInput *input)
{
    if (!studio_of(canvas))
        return;
    if (input->phase == SCU_PRESS)
        gtk_widget_grab_focus(canvas);
    scu_studio_input(studio_of(canvas), input);
    update_cursor(canvas);
}

static void take_scroll(void *canvas, const ScuScroll *scroll)
{
    scu_studio_scroll(studio_of(canvas), scroll);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioCanvas *self = STUDIO_CANVAS(widget);
    gtk_widget_snapshot_child(widget, self->picture, snapshot);
    GdkRectangle window = {0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
    int count = 0;
    if (self->guides_are_stale) {
        g_clear_pointer(&self->guides, gsk_render_node_unref);
        const ScuPath *guides = scu_studio_paths(studio_of(self), SCU_REDRAW_GUIDES, &count);
        self->guides = studio_paths_node(guides, count, window);
        self->guides_are_stale = false;
    }
    if (self->guides)
        gtk_snapshot_append_node(snapshot, self->guides);
    const ScuPath *overlay = scu_studio_paths(studio_of(self), SCU_REDRAW_OVERLAY, &count);
    studio_sprite_draw(self->overlay, snapshot, overlay, count, window,
                       gtk_widget_get_scale_factor(widget));
}

static void size_allocate(GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
    StudioPixelGrid grid =
        studio_allocate_on_pixel_grid(STUDIO_CANVAS(widget)->picture, width, height);
    scu_studio_resize(studio_of(widget), grid.width / grid.scale, grid.height / grid.scale,
                      grid.scale);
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
    g_clear_pointer(&self->guides, gsk_render_node_unref);
    g_clear_pointer(&self->overlay, studio_sprite_free);
    g_clear_object(&self->host);
    G_OBJECT_CLASS(studio_canvas_parent_class)->dispose(object);
}

static void studio_canvas_class_init(StudioCanvasClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->snapshot = snapshot;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void studio_canvas_init(StudioCanvas *self)
{
    self->overlay = studio_sprite_new();
    GtkWidget *widget = GTK_WIDGET(self);
    self->guides_are_stale = true;
    g_object_set(self, "focusable", TRUE, "name", "canvas", NULL);
    studio_name(widget, _("Canvas"));
    g_signal_connect_after(self, "realize", G_CALLBACK(studio_follow_surface_scale), NULL);
    studio_read_input(widget, take_input, true);
    studio_read_scrolling(widget, take_scroll);
}

GtkWidget *studio_canvas_new(StudioHost *host)
{
    StudioCanvas *self = g_object_new(studio_canvas_get_type(), NULL);
    self->host = g_object_ref(host);
    self->picture = studio_picture_new(host);
    gtk_widget_set_parent(self->picture, GTK_WIDGET(self));
    studio_watch(host, "redraw", redraw, self);
    return GTK_WIDGET(self);
}

#include "canvas/picture.h"

#include "canvas/cells.h"

struct _StudioPicture {
    GtkWidget parent;
    StudioHost *host; /* which the canvas holds */
    /* One of these draws. */
    GtkWidget *gl_area;
    ScuGlScreen *gl_screen;
    guint give_up_source;
    StudioCells *cells;
};

G_DEFINE_FINAL_TYPE(StudioPicture, studio_picture, GTK_TYPE_WIDGET)

static void redraw(StudioPicture *self)
{
    if (self->gl_area)
        gtk_gl_area_queue_render(GTK_GL_AREA(self->gl_area));
    else
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void parts_changed(StudioPicture *self, unsigned parts)
{
    if (parts & SCU_REDRAW_PICTURE)
        redraw(self);
}

static void give_up_gl(void *data)
{
    StudioPicture *self = data;
    self->give_up_source = 0;
    g_clear_pointer(&self->gl_area, gtk_widget_unparent);
    redraw(self);
}

static void give_up_gl_soon(StudioPicture *self, const GError *error)
{
    g_debug("The CPU draws the canvas: %s", error->message);
    if (!self->give_up_source)
        self->give_up_source = g_idle_add_once(give_up_gl, self);
}

/* Left to itself, GTK 4.8 would insist on GL even where the window has GLES. */
static GdkGLContext *create_context(GtkGLArea *area)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(
        gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(area))), &error);
    if (context && gdk_gl_context_realize(context, &error))
        return g_steal_pointer(&context);
    gtk_gl_area_set_error(area, error);
    return NULL;
}

static void gl_realized(StudioPicture *self, GtkGLArea *area)
{
    g_autoptr(GError) error = NULL;
    gtk_gl_area_make_current(area);
    if (gtk_gl_area_get_error(area))
        error = g_error_copy(gtk_gl_area_get_error(area));
    else
        self->gl_screen = scu_gl_screen_new(&error);
    if (error)
        give_up_gl_soon(self, error);
}

static void gl_unrealized(StudioPicture *self, GtkGLArea *area)
{
    gtk_gl_area_make_current(area);
    g_clear_pointer(&self->gl_screen, scu_gl_screen_free);
}

static gboolean gl_render(StudioPicture *self)
{
    g_autoptr(GError) error = NULL;
    ScuStudioPicture picture = scu_studio_picture(studio_host_studio(self->host));
    if (self->gl_screen &&
        !scu_gl_screen_draw(self->gl_screen, picture.frame, &picture.view, &picture.style, &error))
        give_up_gl_soon(self, error);
    return TRUE;
}

static void realize(GtkWidget *widget)
{
    StudioPicture *self = STUDIO_PICTURE(widget);
    GTK_WIDGET_CLASS(studio_picture_parent_class)->realize(widget);
    /* A window that is drawn on the CPU would have to read every GL frame back. */
    GskRenderer *renderer = gtk_native_get_renderer(gtk_widget_get_native(widget));
    if (self->gl_area || G_OBJECT_TYPE(renderer) == GSK_TYPE_CAIRO_RENDERER)
        return;
    self->gl_area = g_object_new(GTK_TYPE_GL_AREA, "auto-render", FALSE, NULL);
    g_signal_connect(self->gl_area, "create-context", G_CALLBACK(create_context), NULL);
    studio_watch(self->gl_area, "realize", gl_realized, self);
    studio_watch(self->gl_area, "unrealize", gl_unrealized, self);
    studio_watch(self->gl_area, "render", gl_render, self);
    gtk_widget_set_parent(self->gl_area, widget);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioPicture *self = STUDIO_PICTURE(widget);
    if (self->gl_area) {
        gtk_widget_snapshot_child(widget, self->gl_area, snapshot);
        return;
    }
    if (!self->cells)
        self->cells = studio_cells_new();
    ScuStudioPicture picture = scu_studio_picture(studio_host_studio(self->host));
    studio_cells_draw(self->cells, snapshot, picture.frame, &picture.view, &picture.style,
                      gtk_widget_get_scale_factor(widget));
}

const char *studio_picture_method(StudioPicture *self)
{
    if (!self->gl_screen)
        return "CPU";
    return gdk_gl_context_get_use_es(gtk_gl_area_get_context(GTK_GL_AREA(self->gl_area))) ? "GLES"
                                                                                          : "GL";
}

static void dispose(GObject *object)
{
    StudioPicture *self = STUDIO_PICTURE(object);
    g_clear_pointer(&self->gl_area, gtk_widget_unparent);
    g_clear_pointer(&self->cells, studio_cells_free);
    g_clear_handle_id(&self->give_up_source, g_source_remove);
    G_OBJECT_CLASS(studio_picture_parent_class)->dispose(object);
}

static void studio_picture_class_init(StudioPictureClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->realize = realize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BIN_LAYOUT);
}

static void studio_picture_init(StudioPicture *self)
{
    gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
}

GtkWidget *studio_picture_new(StudioHost *host)
{
    StudioPicture *self = g_object_new(studio_picture_get_type(), NULL);
    self->host = host;
    studio_watch(host, "redraw", parts_changed, self);
    return GTK_WIDGET(self);
}

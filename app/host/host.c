#include "host/host.h"

#include <math.h>

struct _StudioHost {
    GObject parent;
    ScuStudio *studio;
    /* Two, so that setting the next timer cannot undo a wake from another thread. */
    GSource *wake, *timer;
};

G_DEFINE_FINAL_TYPE(StudioHost, studio_host, G_TYPE_OBJECT)

enum { REDRAW, PANEL, REQUEST, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

static void wake(void *self)
{
    g_source_set_ready_time(((StudioHost *)self)->wake, 0);
}

static void redraw(void *self, unsigned parts)
{
    if (((StudioHost *)self)->studio)
        g_signal_emit(self, signals[REDRAW], 0, parts);
}

static void show_panel(void *self, const char *name, json_object *description)
{
    g_signal_emit(self, signals[PANEL], 0, name, description);
}

static void request(void *self, int id, json_object *json)
{
    g_signal_emit(self, signals[REQUEST], 0, id, json);
}

static gboolean dispatch(GSource *source, G_GNUC_UNUSED GSourceFunc callback, void *data)
{
    StudioHost *self = data;
    g_source_set_ready_time(source, -1);
    double seconds = scu_studio_dispatch(self->studio);
    g_source_set_ready_time(
        self->timer, isfinite(seconds) ? g_get_monotonic_time() + (gint64)ceil(seconds * 1e6) : -1);
    return G_SOURCE_CONTINUE;
}

static GSource *new_source(StudioHost *self)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    GSource *source = g_source_new(&functions, sizeof(GSource));
    g_source_set_callback(source, NULL, self, NULL);
    g_source_attach(source, NULL);
    return source;
}

StudioHost *studio_host_new(StudioHost *parent, const char *panel)
{
    StudioHost *self = g_object_new(studio_host_get_type(), NULL);
    self->wake = new_source(self);
    self->timer = new_source(self);
    ScuHost host = {self, wake, redraw, show_panel, request};
    self->studio =
        parent ? scu_studio_new_pad(parent->studio, panel, &host) : scu_studio_new(&host);
    return self;
}

ScuStudio *studio_host_studio(StudioHost *self)
{
    return self->studio;
}

void studio_host_stop(StudioHost *self)
{
    if (!self->studio)
        return;
    scu_studio_free(g_steal_pointer(&self->studio));
    g_source_destroy(self->wake);
    g_source_destroy(self->timer);
    g_clear_pointer(&self->wake, g_source_unref);
    g_clear_pointer(&self->timer, g_source_unref);
}

static void dispose(GObject *object)
{
    studio_host_stop(STUDIO_HOST(object));
    G_OBJECT_CLASS(studio_host_parent_class)->dispose(object);
}

static void studio_host_class_init(StudioHostClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    static const struct {
        const char *name;
        GType first;
    } kinds[] = {{"redraw", G_TYPE_UINT}, {"panel", G_TYPE_STRING}, {"request", G_TYPE_INT}};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        signals[i] =
            g_signal_new(kinds[i].name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                         NULL, G_TYPE_NONE, i == REDRAW ? 1 : 2, kinds[i].first, G_TYPE_POINTER);
}

static void studio_host_init(G_GNUC_UNUSED StudioHost *self)
{
}

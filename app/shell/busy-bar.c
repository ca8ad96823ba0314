#include "shell/busy-bar.h"

#include "widgets/controls.h"

enum { LOOK_EVERY_MS = 100 };
static const double NOTICED_SECONDS = 0.4;

G_DECLARE_FINAL_TYPE(StudioBusyBar, studio_busy_bar, STUDIO, BUSY_BAR, GtkBox)

struct _StudioBusyBar {
    GtkBox parent;
    StudioEngine *engine;
    GtkWidget *title, *progress;
    guint look_source;
};

G_DEFINE_FINAL_TYPE(StudioBusyBar, studio_busy_bar, GTK_TYPE_BOX)

static gboolean look(void *data)
{
    StudioBusyBar *self = data;
    double seconds = 0;
    const StudioJob *job = studio_engine_busy_with(self->engine, &seconds);
    gtk_widget_set_visible(data, job && seconds > NOTICED_SECONDS);
    if (!job) {
        self->look_source = 0;
        return G_SOURCE_REMOVE;
    }
    gtk_label_set_text(GTK_LABEL(self->title), job->title);
    double fraction = scu_progress_fraction(job->progress);
    if (fraction > 0)
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), fraction);
    else if (gtk_widget_get_visible(data))
        gtk_progress_bar_pulse(GTK_PROGRESS_BAR(self->progress));
    return G_SOURCE_CONTINUE;
}

static void start_looking(StudioBusyBar *self)
{
    if (!self->look_source)
        self->look_source = g_timeout_add(LOOK_EVERY_MS, look, self);
}

static void cancel(StudioBusyBar *self)
{
    double seconds = 0;
    const StudioJob *job = studio_engine_busy_with(self->engine, &seconds);
    if (job)
        scu_progress_cancel(job->progress);
}

static void dispose(GObject *object)
{
    g_clear_handle_id(&STUDIO_BUSY_BAR(object)->look_source, g_source_remove);
    G_OBJECT_CLASS(studio_busy_bar_parent_class)->dispose(object);
}

static void studio_busy_bar_class_init(StudioBusyBarClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void studio_busy_bar_init(StudioBusyBar *self)
{
    g_object_set(self, "spacing", 12, "visible", FALSE, "halign", GTK_ALIGN_CENTER, "valign",
                 GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "card-panel");
    gtk_widget_add_css_class(GTK_WIDGET(self), "busy-bar");
    self->title = studio_add(self, studio_label(NULL, NULL));
    self->progress = studio_add(self, gtk_progress_bar_new());
    gtk_widget_set_valign(self->progress, GTK_ALIGN_CENTER);
    gtk_accessible_update_relation(GTK_ACCESSIBLE(self->progress),
                                   GTK_ACCESSIBLE_RELATION_LABELLED_BY, self->title, NULL, -1);
    studio_watch(studio_add(self, studio_text_button(_("Cancel"))), "clicked", cancel, self);
}

GtkWidget *studio_busy_bar_new(Studio *studio)
{
    StudioBusyBar *self = g_object_new(studio_busy_bar_get_type(), NULL);
    self->engine = studio->engine;
    studio_watch(studio->engine, "busy", start_looking, self);
    return GTK_WIDGET(self);
}

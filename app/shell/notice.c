#include "shell/notice.h"

enum { SHOWN_FOR_MS = 1100 };

G_DECLARE_FINAL_TYPE(StudioNotice, studio_notice, STUDIO, NOTICE, AdwBin)

struct _StudioNotice {
    AdwBin parent;
    GtkWidget *label;
    guint hide_source;
    double zoom, rotation;
};

G_DEFINE_FINAL_TYPE(StudioNotice, studio_notice, ADW_TYPE_BIN)

static void hide(void *data)
{
    STUDIO_NOTICE(data)->hide_source = 0;
    gtk_widget_set_visible(data, FALSE);
}

static void show(StudioNotice *self, const char *text)
{
    gtk_label_set_text(GTK_LABEL(self->label), text);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    g_clear_handle_id(&self->hide_source, g_source_remove);
    self->hide_source = g_timeout_add_once(SHOWN_FOR_MS, hide, self);
}

static void view_changed(StudioNotice *self, StudioView *view)
{
    const ScuView *now = studio_view_get(view);
    bool differs = now->zoom != self->zoom || now->rotation != self->rotation;
    self->zoom = now->zoom;
    self->rotation = now->rotation;
    if (!differs || studio_view_is_fitted(view))
        return;
    double degrees = round(now->rotation * 180 / G_PI);
    g_autofree char *text = degrees == 0
                                ? g_strdup_printf(_("%.0f%%"), 100 * now->zoom)
                                : g_strdup_printf(_("%.0f%% at %.0f°"), 100 * now->zoom, degrees);
    show(self, text);
}

static void dispose(GObject *object)
{
    g_clear_handle_id(&STUDIO_NOTICE(object)->hide_source, g_source_remove);
    G_OBJECT_CLASS(studio_notice_parent_class)->dispose(object);
}

static void studio_notice_class_init(StudioNoticeClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_STATUS);
}

static void studio_notice_init(StudioNotice *self)
{
    self->label = gtk_label_new(NULL);
    g_object_set(self, "child", self->label, "visible", FALSE, "can-target", FALSE, "halign",
                 GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "notice");
}

GtkWidget *studio_notice_new(Studio *studio)
{
    StudioNotice *self = g_object_new(studio_notice_get_type(), NULL);
    studio_watch(studio, "notice", show, self);
    studio_watch(studio->view, "changed", view_changed, self);
    return GTK_WIDGET(self);
}

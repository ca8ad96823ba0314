/* StudioPad, for .ui files: its panel's pad, as a canvas of its own. */
#include "canvas/pad.h"

#include "canvas/canvas.h"
#include "panels/panel.h"

G_DECLARE_FINAL_TYPE(StudioPad, studio_pad, STUDIO, PAD, AdwBin)

struct _StudioPad {
    AdwBin parent;
    StudioHost *host;
};

G_DEFINE_FINAL_TYPE(StudioPad, studio_pad, ADW_TYPE_BIN)

static void root(GtkWidget *widget)
{
    StudioPad *self = STUDIO_PAD(widget);
    GTK_WIDGET_CLASS(studio_pad_parent_class)->root(widget);
    self->host = studio_host_new(studio_panel_host(widget), studio_panel_name(widget));
    GtkWidget *canvas = studio_canvas_new(self->host);
    gtk_widget_set_name(canvas, "pad-canvas");
    adw_bin_set_child(ADW_BIN(self), canvas);
}

static void unroot(GtkWidget *widget)
{
    StudioPad *self = STUDIO_PAD(widget);
    adw_bin_set_child(ADW_BIN(self), NULL);
    studio_host_stop(self->host);
    g_clear_object(&self->host);
    GTK_WIDGET_CLASS(studio_pad_parent_class)->unroot(widget);
}

static void studio_pad_class_init(StudioPadClass *class)
{
    GTK_WIDGET_CLASS(class)->root = root;
    GTK_WIDGET_CLASS(class)->unroot = unroot;
}

static void studio_pad_init(StudioPad *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "pad");
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}

GtkWidget *studio_pad_new(void)
{
    return g_object_new(studio_pad_get_type(), NULL);
}

#include "canvas/pad.h"

#include "canvas/canvas.h"

G_DECLARE_FINAL_TYPE(StudioPad, studio_pad, STUDIO, PAD, AdwBin)

struct _StudioPad {
    AdwBin parent;
    Studio *studio;
    bool wants_sheet;
};

G_DEFINE_FINAL_TYPE(StudioPad, studio_pad, ADW_TYPE_BIN)

Studio *studio_pad_studio(GtkWidget *pad)
{
    return STUDIO_PAD(pad)->studio;
}

static void lay_sheet(StudioPad *self)
{
    const ScuView *view = studio_view_get(self->studio->view);
    if (!self->wants_sheet || view->width <= 1)
        return;
    self->wants_sheet = false;
    studio_run(self->studio, "{'op': 'new', 'width': %d, 'height': %d, 'background': '#f4f1ea'}",
               view->width, view->height);
    /* A blender or an eraser needs paint to work on. */
    if (studio_kit_mode(self->studio->kit) != STUDIO_PAINT)
        studio_run(
            self->studio,
            "{'op': 'fill.gradient', 'from': [0, 0], 'to': [%d, 0], 'stops': [[0.33, '#e63946'], "
            "[0.331, '#fcc436'], [0.66, '#fcc436'], [0.661, '#3a86e8']]}",
            view->width);
}

void studio_pad_clear(GtkWidget *pad)
{
    STUDIO_PAD(pad)->wants_sheet = true;
    lay_sheet(STUDIO_PAD(pad));
}

static void dispose(GObject *object)
{
    studio_stop(STUDIO_PAD(object)->studio);
    G_OBJECT_CLASS(studio_pad_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_object_unref(STUDIO_PAD(object)->studio);
    G_OBJECT_CLASS(studio_pad_parent_class)->finalize(object);
}

static void studio_pad_class_init(StudioPadClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void studio_pad_init(StudioPad *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "pad");
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}

GtkWidget *studio_pad_new(Studio *main_studio)
{
    StudioPad *self = g_object_new(studio_pad_get_type(), NULL);
    self->studio = studio_new_beside(main_studio);
    adw_bin_set_child(ADW_BIN(self), studio_canvas_new(self->studio));
    studio_watch(self->studio->view, "changed", lay_sheet, self);
    return GTK_WIDGET(self);
}

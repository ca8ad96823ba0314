#include "preferences/pen-tester.h"

#include "canvas/input.h"
#include "canvas/pad.h"
#include "widgets/controls.h"

G_DECLARE_FINAL_TYPE(StudioPenTester, studio_pen_tester, STUDIO, PEN_TESTER, GtkBox)

struct _StudioPenTester {
    GtkBox parent;
    GtkWidget *pressure, *report;
    double counting_since, rate;
    int counted;
};

G_DEFINE_FINAL_TYPE(StudioPenTester, studio_pen_tester, GTK_TYPE_BOX)

/* Only a drag brings every sample; a hover brings one a frame. */
static void count_sample(StudioPenTester *self, const StudioInput *input)
{
    const double window_seconds = 0.4;
    double elapsed = input->time - self->counting_since;
    bool dragging = input->phase == STUDIO_MOTION && input->keys & GDK_BUTTON1_MASK;
    self->counted++;
    if (dragging && elapsed < window_seconds)
        return;
    self->rate = dragging ? self->counted / elapsed : self->rate;
    self->counted = 0;
    self->counting_since = input->time;
}

static void report(void *owner, const StudioInput *input)
{
    static const char *const devices[] = {N_("Mouse"), N_("Pen"), N_("Eraser end"), N_("Finger")};
    StudioPenTester *self = owner;
    count_sample(self, input);
    g_autoptr(GString) words = g_string_new(_(devices[input->device]));
    if (input->device == STUDIO_PEN || input->device == STUDIO_PEN_ERASER)
        g_string_append_printf(words, _(" · pressure %.0f%% · tilt %.0f%%, %.0f%%"),
                               100 * input->pressure, 100 * input->tilt_x, 100 * input->tilt_y);
    if (self->rate > 0)
        g_string_append_printf(words, _(" · %.0f samples a second"), self->rate);
    if (input->keys & GDK_BUTTON2_MASK)
        g_string_append(words, _(" · lower button"));
    if (input->keys & GDK_BUTTON3_MASK)
        g_string_append(words, _(" · upper button"));
    gtk_label_set_text(GTK_LABEL(self->report), words->str);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->pressure), input->pressure);
}

static void studio_pen_tester_class_init(G_GNUC_UNUSED StudioPenTesterClass *class)
{
}

static void studio_pen_tester_init(StudioPenTester *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "hexpand", TRUE,
                 NULL);
    studio_read_input(GTK_WIDGET(self), report, false);
}

GtkWidget *studio_pen_tester_new(Studio *studio)
{
    StudioPenTester *self = g_object_new(studio_pen_tester_get_type(), NULL);
    GtkWidget *pad = studio_add(self, studio_pad_new(studio));
    gtk_widget_set_size_request(pad, -1, 150);
    studio_pad_clear(pad);
    self->pressure = studio_add(self, gtk_progress_bar_new());
    studio_name(self->pressure, _("Pressure"));
    GtkWidget *row = studio_add(self, studio_row(4));
    self->report =
        studio_add(row, studio_wide(studio_label(_("Draw here to test the pen"), "quiet")));
    g_object_set(self->report, "wrap", TRUE, "max-width-chars", 1, "lines", 2, "ellipsize",
                 PANGO_ELLIPSIZE_END, NULL);
    studio_watch(studio_add(row, studio_icon_button("trash", _("Clear"))), "clicked",
                 studio_pad_clear, pad);
    return GTK_WIDGET(self);
}

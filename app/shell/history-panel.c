#include "shell/history-panel.h"

#include "widgets/controls.h"

/* A step is named after its command; the first entry that begins its name describes it. */
static const char *const step_titles[][2] = {
    {"stroke", N_("Stroke")},       {"layer.fill", N_("Fill")},
    {"layer.clear", N_("Clear")},   {"layer.merge", N_("Merge")},
    {"layer", N_("Layers")},        {"mask", N_("Mask")},
    {"select", N_("Selection")},    {"fill", N_("Fill")},
    {"text", N_("Text")},           {"transform", N_("Transform")},
    {"adjust", N_("Adjustment")},   {"liquify", N_("Liquify")},
    {"clipboard", N_("Clipboard")}, {"guides", N_("Guides")},
    {"animation", N_("Animation")}, {"", N_("Canvas")},
};

G_DECLARE_FINAL_TYPE(StudioHistoryPanel, studio_history_panel, STUDIO, HISTORY_PANEL, GtkBox)

struct _StudioHistoryPanel {
    GtkBox parent;
    Studio *studio;
    GtkWidget *scale, *words;
    int wanted;      /* the step that the slider is at */
    bool travelling; /* one journey is with the engine at a time */
};

G_DEFINE_FINAL_TYPE(StudioHistoryPanel, studio_history_panel, GTK_TYPE_BOX)

typedef struct {
    int step; /* to go to, or -1 to stay */
    char *label;
} Journey;

static bool travel(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Journey *journey = data;
    ScuPainting *painting = scu_session_painting(session);
    int steps = journey->step < 0 ? 0 : journey->step - scu_painting_undo_count(painting);
    if (steps != 0 && !studio_call(session,
                                   studio_json("{'op': %s, 'steps': %d}",
                                               steps < 0 ? "undo" : "redo", abs(steps)),
                                   NULL, progress, error))
        return false;
    journey->label = scu_painting_step_label(painting, scu_painting_undo_count(painting) - 1);
    return true;
}

static void free_journey(void *data)
{
    g_free(((Journey *)data)->label);
    g_free(data);
}

static void set_out(StudioHistoryPanel *self, int step);

static void arrived(void *owner, void *data, G_GNUC_UNUSED const GError *error)
{
    StudioHistoryPanel *self = owner;
    Journey *journey = data;
    int done = studio_engine_undo_count(self->studio->engine);
    int all = done + studio_engine_redo_count(self->studio->engine);
    size_t kind = 0;
    while (journey->label && !g_str_has_prefix(journey->label, step_titles[kind][0]))
        kind++;
    g_autofree char *words = g_strdup_printf(
        _("%s · %d of %d"), journey->label ? _(step_titles[kind][1]) : _("Start"), done, all);
    gtk_label_set_text(GTK_LABEL(self->words), words);

    self->travelling = false;
    if (self->wanted != journey->step) {
        set_out(self, self->wanted);
        return;
    }
    self->wanted = -1;
    gtk_range_set_range(GTK_RANGE(self->scale), 0, MAX(all, 1));
    gtk_range_set_value(GTK_RANGE(self->scale), done);
}

static void set_out(StudioHistoryPanel *self, int step)
{
    self->wanted = step;
    if (self->travelling || !studio_document(self->studio))
        return;
    self->travelling = true;
    studio_engine_post(self->studio->engine,
                       &(StudioJob){travel, arrived, self,
                                    g_memdup2(&(Journey){step}, sizeof(Journey)), free_journey});
}

static gboolean slid(StudioHistoryPanel *self, G_GNUC_UNUSED GtkScrollType how, double value)
{
    studio_settle(self->studio);
    gtk_range_set_value(GTK_RANGE(self->scale), round(value));
    set_out(self, (int)gtk_range_get_value(GTK_RANGE(self->scale)));
    return TRUE;
}

static void follow_document(StudioHistoryPanel *self)
{
    if (!self->travelling && gtk_widget_get_mapped(GTK_WIDGET(self)))
        set_out(self, -1);
}

static void studio_history_panel_class_init(G_GNUC_UNUSED StudioHistoryPanelClass *class)
{
}

static void studio_history_panel_init(StudioHistoryPanel *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 4);
    gtk_widget_add_css_class(GTK_WIDGET(self), "card-panel");
    gtk_widget_add_css_class(GTK_WIDGET(self), "tool-options");
}

GtkWidget *studio_history_panel_new(Studio *studio)
{
    StudioHistoryPanel *self = g_object_new(studio_history_panel_get_type(), NULL);
    self->studio = studio;
    studio_add(self, studio_label(_("History"), "tool-title"));
    studio_add(self, studio_action_button(studio, "undo"));
    self->scale = studio_add(
        self, studio_wide(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 1)));
    gtk_widget_set_focus_on_click(self->scale, FALSE);
    studio_name(self->scale, _("History"));
    studio_add(self, studio_action_button(studio, "redo"));
    self->words = studio_add(self, studio_label(NULL, "quiet"));
    gtk_label_set_width_chars(GTK_LABEL(self->words), 26);
    g_object_set(studio_add(self, studio_icon_button("close", _("Close"))), "action-name",
                 "studio.history", NULL);
    studio_watch(self->scale, "change-value", slid, self);
    studio_watch(studio->engine, "changed", follow_document, self);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_document), NULL);
    return GTK_WIDGET(self);
}

#include "animation/timeline.h"

#include "layers/thumbnail.h"
#include "widgets/controls.h"
#include "widgets/lists.h"
#include "widgets/slider.h"

#include <scumble/edit.h>

G_DECLARE_FINAL_TYPE(StudioTimeline, studio_timeline, STUDIO, TIMELINE, GtkBox)

struct _StudioTimeline {
    GtkBox parent;
    Studio *studio;
    GtkStringList *ids; /* the frames' layer ids, in decimal */
    GtkWidget *strip, *position, *hold, *play;
};

G_DEFINE_FINAL_TYPE(StudioTimeline, studio_timeline, GTK_TYPE_BOX)

static bool holds(const ScuLayer *layer, ScuLayerId id)
{
    bool found = scu_layer_id(layer) == id;
    for (int i = 0; !found && i < scu_layer_child_count(layer); i++)
        found = holds(scu_layer_child(layer, i), id);
    return found;
}

const ScuLayer *studio_active_frame(Studio *studio, int *index)
{
    const ScuDocument *document = studio_document(studio);
    const ScuLayer *root = scu_document_root(document);
    *index = scu_layer_child_count(root) - 1;
    while (*index > 0 && !holds(scu_layer_child(root, *index), scu_document_active(document)))
        --*index;
    return scu_layer_child(root, *index);
}

/* --- A frame in the strip --- */

static ScuLayerId id_of(GtkWidget *frame)
{
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(frame), "id"));
}

static void frame_clicked(StudioTimeline *self, GtkWidget *frame)
{
    g_autoptr(GArray) ids = scu_animation_frame_ids(studio_document(self->studio));
    for (guint i = 0; i < ids->len; i++) {
        if (g_array_index(ids, ScuLayerId, i) == id_of(frame))
            studio_run(self->studio, "{'op': 'animation.go', 'frame': %u}", i);
    }
}

static void refresh_frame(GtkWidget *frame)
{
    Studio *studio = g_object_get_data(G_OBJECT(frame), "studio");
    const ScuDocument *document = studio_document(studio);
    const ScuLayer *layer = document ? scu_document_find(document, id_of(frame)) : NULL;
    if (!layer)
        return;
    studio_set_style(frame, "active", holds(layer, scu_document_active(document)));
    studio_name(frame, scu_layer_props(layer)->name);
    int hold = scu_layer_props(layer)->hold;
    g_autofree char *ticks = g_strdup_printf("×%d", hold + 1);
    GtkWidget *badge = gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(frame)));
    g_object_set(badge, "label", ticks, "visible", hold > 0, NULL);
}

static GtkWidget *make_frame(void *owner)
{
    StudioTimeline *self = owner;
    GtkWidget *content = studio_row(4);
    studio_add(content, studio_thumbnail_new(self->studio, 56, 44));
    studio_add(content, studio_label(NULL, "quiet"));
    GtkWidget *frame = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE,
                                    "focus-on-click", FALSE, NULL);
    gtk_widget_add_css_class(frame, "animation-frame");
    g_object_set_data(G_OBJECT(frame), "studio", self->studio);
    studio_watch(frame, "clicked", frame_clicked, self);
    studio_watch(self->studio->engine, "changed", refresh_frame, frame);
    return frame;
}

static void show_frame(GtkWidget *frame, void *item)
{
    ScuLayerId id = g_ascii_strtoull(gtk_string_object_get_string(item), NULL, 10);
    g_object_set_data(G_OBJECT(frame), "id", GUINT_TO_POINTER(id));
    studio_thumbnail_show(gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(frame))), id,
                          false);
    refresh_frame(frame);
}

/* --- The whole --- */

static void refresh(StudioTimeline *self)
{
    const ScuDocument *document = studio_document(self->studio);
    if (!document || !scu_document_canvas(document)->animation.enabled)
        return;
    int index = 0;
    const ScuLayer *active = studio_active_frame(self->studio, &index);
    g_autoptr(GArray) ids = scu_animation_frame_ids(document);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    guint same = 0, position = 0;
    for (guint i = 0; i < ids->len; i++) {
        g_ptr_array_add(texts, g_strdup_printf("%u", g_array_index(ids, ScuLayerId, i)));
        same +=
            same == i && g_strcmp0(texts->pdata[i], gtk_string_list_get_string(self->ids, i)) == 0;
        position = g_array_index(ids, ScuLayerId, i) == scu_layer_id(active) ? i + 1 : position;
    }
    gtk_string_list_splice(self->ids, same,
                           g_list_model_get_n_items(G_LIST_MODEL(self->ids)) - same,
                           (const char *const *)texts->pdata + same);
    if (position > 0)
        studio_scroll_to(self->strip, position - 1);
    g_autofree char *words = position > 0 ? g_strdup_printf(_("Frame %u of %u"), position, ids->len)
                                          : g_strdup(scu_layer_props(active)->name);
    gtk_label_set_text(GTK_LABEL(self->position), words);
    studio_slider_set_value(self->hold, scu_layer_props(active)->hold);
}

static void hold_settled(StudioTimeline *self)
{
    studio_run(self->studio, "{'op': 'animation.hold', 'hold': %d}",
               (int)studio_slider_value(self->hold));
}

static void playing_changed(GtkToggleButton *play)
{
    studio_set_icon(GTK_WIDGET(play), gtk_toggle_button_get_active(play) ? "pause" : "play");
}

static void fill_settings(GtkMenuButton *button, void *studio)
{
    gtk_popover_set_child(gtk_menu_button_get_popover(button),
                          studio_animation_settings_new(studio));
}

static void add_controls(StudioTimeline *self)
{
    static const char *const edits[] = {"frame-earlier", "frame-later", "frame-delete",
                                        "frame-duplicate", "frame-add"};
    Studio *studio = self->studio;
    GtkWidget *row = studio_add(self, studio_row(2));
    studio_add(row, studio_action_button(studio, "frame-previous"));
    g_signal_connect(studio_add(row, studio_action_button(studio, "play")), "toggled",
                     G_CALLBACK(playing_changed), NULL);
    studio_add(row, studio_action_button(studio, "frame-next"));
    self->position = studio_add(row, studio_wide(studio_label(NULL, "tool-title")));
    gtk_label_set_ellipsize(GTK_LABEL(self->position), PANGO_ELLIPSIZE_END);
    self->hold = studio_add(row, studio_slider_new(&(StudioSliderSpec){_("Hold"), 0, 120, 0,
                                                                       STUDIO_WHOLE_NUMBER, true}));
    studio_watch(self->hold, "settled", hold_settled, self);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        studio_add(row, studio_action_button(studio, edits[i]));
    GtkWidget *settings =
        studio_add(row, studio_popover_button("onion", _("Speed and Onion Skins"), NULL));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(settings), fill_settings, studio, NULL);
    g_object_set(studio_add(row, studio_icon_button("close", _("Turn Animation Off"))),
                 "action-name", "studio.animation", NULL);
}

static void studio_timeline_class_init(G_GNUC_UNUSED StudioTimelineClass *class)
{
}

static void studio_timeline_init(StudioTimeline *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "card-panel");
    gtk_widget_add_css_class(GTK_WIDGET(self), "timeline");
}

GtkWidget *studio_timeline_new(Studio *studio)
{
    StudioTimeline *self = g_object_new(studio_timeline_get_type(), NULL);
    self->studio = studio;
    add_controls(self);
    self->ids = gtk_string_list_new(NULL);
    self->strip = studio_list_view(self->ids, (StudioRows){make_frame, show_frame, self});
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self->strip), GTK_ORIENTATION_HORIZONTAL);
    studio_add(self,
               g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->strip, "vscrollbar-policy",
                            GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL));
    studio_watch(studio->engine, "changed", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}

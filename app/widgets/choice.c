#include "widgets/choice.h"

#include "widgets/controls.h"

struct _StudioChoice {
    GtkBox parent;
    const StudioOption *options;
    int chosen;
    const char *key;
};

G_DEFINE_FINAL_TYPE(StudioChoice, studio_choice, GTK_TYPE_BOX)

static guint changed_signal;

int studio_choice_index(GtkWidget *choice)
{
    return STUDIO_CHOICE(choice)->chosen;
}

const char *studio_choice_value(GtkWidget *choice)
{
    return STUDIO_CHOICE(choice)->options[studio_choice_index(choice)].value;
}

void studio_choice_set_index(GtkWidget *choice, int index)
{
    GtkWidget *button = gtk_widget_get_first_child(choice);
    for (int i = 0; button && i != index; i++)
        button = gtk_widget_get_next_sibling(button);
    if (!button)
        return;
    STUDIO_CHOICE(choice)->chosen = index;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
}

static void toggled(StudioChoice *self, GtkWidget *button)
{
    int index = 0;
    for (GtkWidget *before = gtk_widget_get_prev_sibling(button); before;
         before = gtk_widget_get_prev_sibling(before))
        index++;
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)) || index == self->chosen)
        return;
    self->chosen = index;
    g_signal_emit(self, changed_signal, 0);
}

static void keep(StudioSettings *settings, StudioChoice *self)
{
    studio_settings_keep(settings, self->key, json_object_new_int(self->chosen));
}

void studio_choice_remember(GtkWidget *choice, Studio *studio, const char *key)
{
    STUDIO_CHOICE(choice)->key = key;
    json_object *kept = studio_settings_recall(studio->settings, key);
    if (kept)
        studio_choice_set_index(choice, json_object_get_int(kept));
    studio_watch(choice, "changed", keep, studio->settings);
}

static void studio_choice_class_init(StudioChoiceClass *class)
{
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_RADIO_GROUP);
    changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void studio_choice_init(StudioChoice *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "choice");
    gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
    gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
}

GtkWidget *studio_choice_new(const StudioOption *options, int chosen)
{
    StudioChoice *self = g_object_new(studio_choice_get_type(), NULL);
    self->options = options;
    GtkWidget *first = NULL;
    for (const StudioOption *option = options; option->title; option++) {
        GtkWidget *button = option->icon ? studio_icon_toggle(option->icon, _(option->title))
                                         : studio_text_toggle(_(option->title));
        gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(button), GTK_TOGGLE_BUTTON(first));
        first = first ? first : button;
        studio_watch(studio_add(self, studio_wide(button)), "toggled", toggled, self);
    }
    studio_choice_set_index(GTK_WIDGET(self), chosen);
    return GTK_WIDGET(self);
}

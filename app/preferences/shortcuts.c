#include "preferences/shortcuts.h"

#include "widgets/controls.h"

static const char *const gestures[][2] = {
    {N_("Pan"), N_("Space and drag, the middle button, or two fingers")},
    {N_("Zoom"), N_("Pinch, the wheel, or Ctrl+Space and drag")},
    {N_("Rotate"), N_("Twist two fingers, Shift and the wheel, or Shift+Space and drag")},
    {N_("Undo"), N_("Tap with two fingers")},
    {N_("Redo"), N_("Tap with three fingers")},
    {N_("Hide Interface"), N_("Tap with four fingers")},
    {N_("Pick a Colour"), N_("Alt and tap, the other button, or touch and hold still")},
    {N_("Snap to a Shape"), N_("Hold still at the end of a stroke")},
    {N_("Straight Line"), N_("Shift and tap, from the end of the last stroke")},
    {N_("Fill"), N_("Drag the colour onto the canvas; rest, then slide, to set the threshold")},
    {N_("Nudge"),
     N_("The arrow keys, which move a handle if one is ringed; with Shift, by ten pixels")},
};

G_DECLARE_FINAL_TYPE(StudioShortcuts, studio_shortcuts, STUDIO, SHORTCUTS, AdwPreferencesWindow)

struct _StudioShortcuts {
    AdwPreferencesWindow parent;
    Studio *studio;
    GHashTable *labels;            /* from StudioAction to GtkShortcutLabel */
    const StudioAction *listening; /* waits for its new keys */
};

G_DEFINE_FINAL_TYPE(StudioShortcuts, studio_shortcuts, ADW_TYPE_PREFERENCES_WINDOW)

static void show_keys(StudioShortcuts *self)
{
    FOR_EACH_ACTION(action) {
        const char *keys = studio_action_keys(self->studio, action);
        bool listens = action == self->listening;
        g_autofree char *first = g_strndup(keys, listens ? 0 : strcspn(keys, "|"));
        g_object_set(g_hash_table_lookup(self->labels, action), "accelerator", first,
                     "disabled-text", listens ? _("Press the keys; Backspace for none") : _("None"),
                     NULL);
    }
}

static bool same_keys(const char *a, const char *b)
{
    g_autoptr(GtkShortcutTrigger) first = gtk_shortcut_trigger_parse_string(a);
    g_autoptr(GtkShortcutTrigger) second = gtk_shortcut_trigger_parse_string(b);
    return first && second && gtk_shortcut_trigger_equal(first, second);
}

static void take_from_others(StudioShortcuts *self, const char *keys)
{
    FOR_EACH_ACTION(action) {
        g_auto(GStrv) choices = g_strsplit(studio_action_keys(self->studio, action), "|", -1);
        g_autoptr(GString) kept = g_string_new(NULL);
        bool had_them = false;
        for (char **choice = choices; *choice; choice++) {
            if (same_keys(*choice, keys))
                had_them = true;
            else
                g_string_append_printf(kept, "%s%s", kept->len > 0 ? "|" : "", *choice);
        }
        if (!had_them || action == self->listening)
            continue;
        studio_action_set_keys(self->studio, action, kept->str);
        g_autofree char *words = g_markup_printf_escaped(_("Taken from “%s”"), _(action->title));
        adw_preferences_window_add_toast(ADW_PREFERENCES_WINDOW(self), adw_toast_new(words));
    }
}

static gboolean key_pressed(GtkEventController *controller, guint key, G_GNUC_UNUSED guint code,
                            GdkModifierType modifiers, StudioShortcuts *self)
{
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    if (!self->listening || gdk_key_event_is_modifier(event))
        return GDK_EVENT_PROPAGATE;
    modifiers &= gtk_accelerator_get_default_mod_mask();
    /* Shift counts for a letter, but a sign such as { already says that it was down. */
    if (gdk_keyval_to_lower(key) == gdk_keyval_to_upper(key))
        modifiers &= ~gdk_key_event_get_consumed_modifiers(event) | ~GDK_SHIFT_MASK;
    if (key == GDK_KEY_BackSpace && !modifiers) {
        studio_action_set_keys(self->studio, self->listening, "");
    } else if (key != GDK_KEY_Escape && key != GDK_KEY_space) {
        g_autofree char *keys = gtk_accelerator_name(gdk_keyval_to_lower(key), modifiers);
        take_from_others(self, keys);
        studio_action_set_keys(self->studio, self->listening, keys);
    }
    self->listening = NULL;
    show_keys(self);
    return GDK_EVENT_STOP;
}

static void row_activated(StudioShortcuts *self, GtkWidget *row)
{
    self->listening = studio_action_find(gtk_widget_get_name(row));
    show_keys(self);
}

static void reset_all(StudioShortcuts *self)
{
    studio_reset_keys(self->studio);
    show_keys(self);
}

static AdwPreferencesPage *add_page(StudioShortcuts *self, const char *title, const char *icon)
{
    AdwPreferencesPage *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, "title", title, NULL);
    studio_set_icon(GTK_WIDGET(page), icon);
    adw_preferences_window_add(ADW_PREFERENCES_WINDOW(self), page);
    return page;
}

static void add_keys(StudioShortcuts *self)
{
    AdwPreferencesPage *page = add_page(self, _("Keys"), "keyboard");
    for (const StudioActionArea *area = studio_action_areas; area->title; area++) {
        AdwPreferencesGroup *group =
            g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(area->title), NULL);
        adw_preferences_page_add(page, group);
        for (const StudioAction *action = area->actions; action->name; action++) {
            AdwActionRow *row =
                g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _(action->title),
                             "name", action->name, "activatable", TRUE, NULL);
            GtkWidget *label =
                g_object_new(GTK_TYPE_SHORTCUT_LABEL, "valign", GTK_ALIGN_CENTER, NULL);
            g_hash_table_insert(self->labels, (void *)action, label);
            adw_action_row_add_suffix(row, label);
            studio_watch(row, "activated", row_activated, self);
            adw_preferences_group_add(group, GTK_WIDGET(row));
        }
        if (area > studio_action_areas)
            continue;
        GtkWidget *reset = studio_text_button(_("Reset All"));
        studio_watch(reset, "clicked", reset_all, self);
        g_object_set(group, "header-suffix", reset, "description",
                     _("Choose a row to change its keys."), NULL);
    }
}

static void add_gestures(StudioShortcuts *self)
{
    AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP(adw_preferences_group_new());
    adw_preferences_page_add(add_page(self, _("Gestures"), "smudge"), group);
    for (size_t i = 0; i < G_N_ELEMENTS(gestures); i++)
        adw_preferences_group_add(group, g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE,
                                                      "title", _(gestures[i][0]), "subtitle",
                                                      _(gestures[i][1]), NULL));
}

static void finalize(GObject *object)
{
    g_hash_table_unref(STUDIO_SHORTCUTS(object)->labels);
    G_OBJECT_CLASS(studio_shortcuts_parent_class)->finalize(object);
}

static void studio_shortcuts_class_init(StudioShortcutsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void studio_shortcuts_init(StudioShortcuts *self)
{
    self->labels = g_hash_table_new(NULL, NULL);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(key_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

void studio_show_shortcuts(Studio *studio)
{
    StudioShortcuts *self =
        g_object_new(studio_shortcuts_get_type(), "title", _("Keyboard Shortcuts"), "transient-for",
                     studio->window, "destroy-with-parent", TRUE, "default-height", 660, NULL);
    self->studio = studio;
    add_keys(self);
    add_gestures(self);
    show_keys(self);
    gtk_window_present(GTK_WINDOW(self));
}

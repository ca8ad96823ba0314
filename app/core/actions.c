#include "core/actions.h"

#include "tools/tool.h"

const StudioActionArea studio_action_areas[] = {
#define STUDIO_LIST_AREA(area, title) {title, studio_##area##_actions},
    STUDIO_ACTION_AREAS(STUDIO_LIST_AREA)
#undef STUDIO_LIST_AREA
        {0},
};

const StudioAction *studio_action_find(const char *name)
{
    FOR_EACH_ACTION(action) {
        if (g_str_equal(action->name, name))
            return action;
    }
    g_error("There is no action named %s", name);
}

static GAction *lookup(Studio *studio, const char *name)
{
    return g_action_map_lookup_action(G_ACTION_MAP(studio->actions), name);
}

/* A key or a tap can come before the engine has caught up, as Undo just after the first stroke
 * does. `enabled` would judge it by the past, so the engine is left to judge it instead. */
static bool try_action(Studio *studio, const char *name)
{
    GAction *action = lookup(studio, name);
    if (action && G_IS_SIMPLE_ACTION(action) && studio_document(studio) &&
        !studio_engine_is_idle(studio->engine))
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), TRUE);
    if (!action || !g_action_get_enabled(action))
        return false;
    g_action_activate(action, NULL);
    return true;
}

void studio_activate(Studio *studio, const char *name)
{
    try_action(studio, name);
}

bool studio_action_is_on(Studio *studio, const char *name)
{
    g_autoptr(GVariant) state = g_action_get_state(lookup(studio, name));
    return g_variant_get_boolean(state);
}

void studio_show_panel(Studio *studio, const char *name, bool shown)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(lookup(studio, name)), g_variant_new_boolean(shown));
}

bool studio_has_selection(Studio *studio)
{
    return scu_document_has_selection(studio_document(studio));
}

static bool is_in_hand(Studio *studio, const StudioAction *action)
{
    return g_object_get_data(G_OBJECT(studio->tool), "action") == action;
}

static void run_command(Studio *studio, const char *command)
{
    studio_settle(studio);
    json_object *json = json_tokener_parse(command);
    if (json_object_object_get_ex(json, "layers", NULL))
        json_object_object_add(json, "layers", studio_chosen_layers(studio));
    studio_engine_run(studio->engine, json);
}

static void activate(Studio *studio, G_GNUC_UNUSED GVariant *parameter, GAction *source)
{
    const StudioAction *action = studio_action_find(g_action_get_name(source));
    if (action->run) {
        action->run(studio);
    } else if (action->command) {
        run_command(studio, action->command);
    } else if (action->panel) {
        studio_show_panel(studio, action->name, !studio_action_is_on(studio, action->name));
    } else if (is_in_hand(studio, action)) {
        studio_put_tool_down(studio);
    } else {
        /* The new tool must start from what the old one leaves. */
        studio_settle(studio);
        StudioTool *tool = action->tool(studio);
        g_object_set_data(G_OBJECT(tool), "action", (void *)action);
        studio_use_tool(studio, tool);
    }
    studio_refresh_actions(studio);
}

void studio_refresh_actions(Studio *studio)
{
    bool open = studio_document(studio) != NULL;
    FOR_EACH_ACTION(action) {
        if (action->setting)
            continue;
        GSimpleAction *simple = G_SIMPLE_ACTION(lookup(studio, action->name));
        bool available = open || action->without_painting;
        g_simple_action_set_enabled(simple,
                                    available && (!action->enabled || action->enabled(studio)));
        if (action->tool)
            g_simple_action_set_state(simple, g_variant_new_boolean(is_in_hand(studio, action)));
        else if (action->checked)
            g_simple_action_set_state(simple,
                                      g_variant_new_boolean(available && action->checked(studio)));
    }
}

static GAction *make_action(Studio *studio, const StudioAction *action)
{
    if (action->setting)
        return G_ACTION(g_property_action_new(action->name, studio->settings, action->setting));
    GSimpleAction *simple =
        action->tool || action->panel || action->checked
            ? g_simple_action_new_stateful(action->name, NULL, g_variant_new_boolean(FALSE))
            : g_simple_action_new(action->name, NULL);
    studio_watch(simple, "activate", activate, studio);
    return G_ACTION(simple);
}

/* --- Keys --- */

const char *studio_action_keys(Studio *studio, const StudioAction *action)
{
    const char *own =
        studio_json_text(studio_settings_recall(studio->settings, "keys"), action->name);
    return own ? own : action->keys ? action->keys : "";
}

char *studio_action_key_label(Studio *studio, const StudioAction *action)
{
    const char *keys = studio_action_keys(studio, action);
    g_autofree char *first = g_strndup(keys, strcspn(keys, "|"));
    guint key = 0;
    GdkModifierType modifiers = 0;
    return gtk_accelerator_parse(first, &key, &modifiers) && key
               ? gtk_accelerator_get_label(key, modifiers)
               : NULL;
}

/* Tab and Enter belong to whichever control has the focus. A field to type in has nearly all keys,
 * even those that GTK acts on there and still passes on, as it does Ctrl+A. */
static bool is_for_focused_control(GtkEventController *controller, GtkWindow *window)
{
    guint key = gdk_key_event_get_keyval(gtk_event_controller_get_current_event(controller));
    GtkWidget *focus = gtk_window_get_focus(window);
    if (GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus))
        return key != GDK_KEY_Escape && (key < GDK_KEY_F1 || key > GDK_KEY_F12);
    return (key == GDK_KEY_Tab || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && focus &&
           !gtk_widget_has_css_class(focus, "canvas");
}

static gboolean key_pressed(GtkWidget *window, GVariant *name, void *data)
{
    Studio *studio = data;
    GtkEventController *keys = g_object_get_data(G_OBJECT(studio), "keys");
    return !is_for_focused_control(keys, GTK_WINDOW(window)) &&
           try_action(studio, g_variant_get_string(name, NULL));
}

bool studio_is_acting_on_key(Studio *studio)
{
    return gtk_event_controller_get_current_event(g_object_get_data(G_OBJECT(studio), "keys"));
}

/* The keys reach the window last, so that typing in a field never paints or undoes. */
static void bind_keys(Studio *studio)
{
    GtkWidget *window = GTK_WIDGET(studio->window);
    GtkEventController *keys = g_object_get_data(G_OBJECT(studio), "keys");
    if (keys)
        gtk_widget_remove_controller(window, keys);
    keys = gtk_shortcut_controller_new();
    FOR_EACH_ACTION(action) {
        g_auto(GStrv) choices = g_strsplit(studio_action_keys(studio, action), "|", -1);
        for (char **choice = choices; *choice; choice++) {
            GtkShortcutTrigger *trigger = gtk_shortcut_trigger_parse_string(*choice);
            if (trigger)
                gtk_shortcut_controller_add_shortcut(
                    GTK_SHORTCUT_CONTROLLER(keys),
                    gtk_shortcut_new_with_arguments(
                        trigger, gtk_callback_action_new(key_pressed, studio, NULL), "s",
                        action->name));
        }
    }
    g_object_set_data(G_OBJECT(studio), "keys", keys);
    gtk_widget_add_controller(window, keys);
}

void studio_action_set_keys(Studio *studio, const StudioAction *action, const char *keys)
{
    studio_settings_keep_member(studio->settings, "keys", action->name,
                                json_object_new_string(keys));
    bind_keys(studio);
}

void studio_reset_keys(Studio *studio)
{
    studio_settings_keep(studio->settings, "keys", NULL);
    bind_keys(studio);
}

void studio_install_actions(Studio *studio)
{
    FOR_EACH_ACTION(action) {
        g_autoptr(GAction) made = make_action(studio, action);
        g_action_map_add_action(G_ACTION_MAP(studio->actions), made);
    }
    gtk_widget_insert_action_group(GTK_WIDGET(studio->window), "studio",
                                   G_ACTION_GROUP(studio->actions));
    bind_keys(studio);
    studio_watch(studio->engine, "changed", studio_refresh_actions, studio);
    studio_watch(studio, "tool-changed", studio_refresh_actions, studio);
    studio_watch(studio, "chosen-changed", studio_refresh_actions, studio);
    studio_refresh_actions(studio);
}

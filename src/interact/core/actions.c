#include "interact/core/actions.h"

#include "interact/core/keys.h"

const ScuAction *scu_action_find(ScuEditor *editor, const char *name)
{
    FOR_EACH_ACTION(action, editor) {
        if (g_str_equal(action->name, name))
            return action;
    }
    return NULL;
}

static bool is_available(ScuEditor *editor, const ScuAction *action)
{
    return scu_editor_document(editor) || action->without_painting || action->setting;
}

bool scu_action_is_enabled(ScuEditor *editor, const ScuAction *action)
{
    return is_available(editor, action) && (!action->enabled || action->enabled(editor));
}

bool scu_action_is_toggle(const ScuAction *action)
{
    return action->tool || action->setting || action->checked ||
           (action->panel && action->panel->place < SCU_PLACE_DIALOG);
}

bool scu_action_is_on(ScuEditor *editor, const ScuAction *action)
{
    if (action->checked)
        return is_available(editor, action) && action->checked(editor);
    if (action->tool)
        return scu_editor_tool(editor)->class == action->tool;
    if (action->panel)
        return scu_panel_is_open(editor, action->panel);
    return action->setting && scu_editor_flag(editor, action->setting);
}

static void run_command(ScuEditor *editor, const char *command)
{
    scu_editor_settle(editor);
    json_object *json = json_tokener_parse(command);
    if (json_object_object_get_ex(json, "layers", NULL))
        json_object_object_add(json, "layers", scu_editor_chosen_layers(editor));
    scu_editor_commit(editor, json);
}

bool scu_action_activate(ScuEditor *editor, const char *name)
{
    const ScuAction *action = scu_action_find(editor, name);
    if (!action || !is_available(editor, action))
        return false;
    /* A key or a tap can come before the engine has caught up, as Undo just after the first stroke
     * does. `enabled` would judge it by the past, so the engine is left to judge a command instead.
     */
    bool engine_judges =
        (action->command || action->only_posts) && !scu_engine_is_idle(scu_editor_engine(editor));
    if (!engine_judges && !scu_action_is_enabled(editor, action))
        return false;

    bool is_on = scu_action_is_toggle(action) && scu_action_is_on(editor, action);
    if (action->run)
        action->run(editor);
    else if (action->command)
        run_command(editor, action->command);
    else if (action->setting)
        scu_settings_keep(scu_editor_settings(editor), action->setting,
                          json_object_new_boolean(!is_on));
    else if (action->panel)
        scu_panel_set_open(scu_panel_get(editor, action->panel), !is_on);
    else if (action->request)
        scu_loop_request(scu_editor_loop(editor), 0,
                         scu_json_format("{'op': %s}", action->request));
    else if (is_on)
        scu_editor_put_tool_down(editor);
    else
        scu_editor_use_tool(editor, action->tool);
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_ACTION);
    return true;
}

/* --- Keys --- */

/* A key that the painter chose may since have become the default of a new action. */
static bool is_taken(json_object *own_keys, const char *shortcut)
{
    if (!json_object_is_type(own_keys, json_type_object))
        return false;
    json_object_iter entry;
    json_object_object_foreachC(own_keys, entry)
    {
        const char *keys = scu_json_get_text(own_keys, entry.key);
        g_auto(GStrv) shortcuts = g_strsplit(keys ? keys : "", "|", -1);
        if (g_strv_contains((const char *const *)shortcuts, shortcut))
            return true;
    }
    return false;
}

const char *scu_action_keys(ScuEditor *editor, const ScuAction *action)
{
    json_object *own_keys = scu_settings_recall(scu_editor_settings(editor), "keys");
    const char *own = scu_json_get_text(own_keys, action->name);
    return own ? own : action->keys && !is_taken(own_keys, action->keys) ? action->keys : "";
}

void scu_action_set_keys(ScuEditor *editor, const ScuAction *action, const char *keys)
{
    scu_settings_keep_member(scu_editor_settings(editor), "keys", action->name,
                             json_object_new_string(keys));
}

void scu_actions_reset_keys(ScuEditor *editor)
{
    scu_settings_keep(scu_editor_settings(editor), "keys", NULL);
}

char *scu_action_key_label(ScuEditor *editor, const ScuAction *action)
{
    return scu_shortcut_label(scu_action_keys(editor, action));
}

static const ScuAction *find_by_key(ScuEditor *editor, const char *name, unsigned held)
{
    FOR_EACH_ACTION(action, editor) {
        if (scu_shortcuts_have(scu_action_keys(editor, action), name, held))
            return action;
    }
    return NULL;
}

const ScuAction *scu_action_for_key(ScuEditor *editor, const ScuKey *key)
{
    const ScuAction *action = find_by_key(editor, key->name, key->held);
    return !action && key->needed_shift
               ? find_by_key(editor, key->name, key->held & ~SCU_HELD_SHIFT)
               : action;
}

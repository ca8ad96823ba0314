#include "mcp-tools.h"

#include "cli.h"

struct Tools {
    GStrv folders;
    json_object *list;
    GHashTable *commands; /* by their tools' names */
    GHashTable *sessions; /* by the "painting" argument */
};

static const char painting_schema[] =
    "{'type': 'string', 'description': 'Any name, to keep several paintings apart.'}";

static json_object *tool_for(json_object *command, const char *name)
{
    json_object *tool = json_tokener_parse("{'annotations': {'openWorldHint': false}}");
    set_text(tool, "name", name);
    set_text(tool, "description", text_of(command, "description"));
    json_object_object_add(json_object_object_get(tool, "annotations"), "readOnlyHint",
                           json_object_get(json_object_object_get(command, "readOnly")));
    json_object *schema = json_object_get(json_object_object_get(command, "inputSchema"));
    json_object_object_add(json_object_object_get(schema, "properties"), "painting",
                           json_tokener_parse(painting_schema));
    json_object_object_add(tool, "inputSchema", schema);
    return tool;
}

static ScuSession *session_named(Tools *tools, const char *name, GError **error)
{
    if (!g_hash_table_contains(tools->sessions, name)) {
        g_autoptr(ScuSession) session = scu_session_new();
        if (!scu_session_confine(session, (const char *const *)tools->folders, error))
            return NULL;
        if (*name)
            scu_session_share_files(session, g_hash_table_lookup(tools->sessions, ""));
        g_hash_table_insert(tools->sessions, g_strdup(name), g_steal_pointer(&session));
    }
    return g_hash_table_lookup(tools->sessions, name);
}

Tools *tools_new(const char *const *folders, GError **error)
{
    g_autoptr(Tools) tools = g_new(Tools, 1);
    *tools = (Tools){
        g_strdupv((char **)folders),
        json_object_new_array(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)scu_session_free),
    };
    g_autoptr(json_object) commands = scu_commands_describe();
    FOR_EACH_ITEM(command, commands) {
        /* Some models take no dots in a tool's name. */
        char *name = g_strdelimit(g_strdup(text_of(command, "name")), ".", '_');
        json_object_array_add(tools->list, tool_for(command, name));
        g_hash_table_insert(tools->commands, name, g_strdup(text_of(command, "name")));
    }
    return session_named(tools, "", error) ? g_steal_pointer(&tools) : NULL;
}

bool tools_flush(Tools *tools, GError **error)
{
    g_autoptr(GList) sessions = g_hash_table_get_values(tools->sessions);
    bool ok = true;
    for (GList *link = sessions; link; link = link->next)
        ok &= finish_session(link->data, ok ? error : NULL);
    return ok;
}

void tools_free(Tools *tools)
{
    g_hash_table_unref(tools->sessions);
    g_hash_table_unref(tools->commands);
    json_object_put(tools->list);
    g_strfreev(tools->folders);
    g_free(tools);
}

json_object *tools_list(const Tools *tools)
{
    return tools->list;
}

static void add_content(json_object *result, const char *form, const char *member,
                        const char *value)
{
    json_object *block = json_tokener_parse(form);
    set_text(block, member, value);
    json_object_array_add(json_object_object_get(result, "content"), block);
}

json_object *tools_call(Tools *tools, const char *name, json_object *arguments,
                        ScuProgress *progress)
{
    g_autofree char *key = g_strdelimit(g_strdup(name), ".", '_');
    const char *op = g_hash_table_lookup(tools->commands, key);
    if (!op)
        return NULL;
    const char *painting = text_of(arguments, "painting");
    g_autoptr(GError) error = NULL;
    ScuSession *session = session_named(tools, painting ? painting : "", &error);

    g_autoptr(json_object) request =
        arguments ? json_object_get(arguments) : json_object_new_object();
    json_object_object_del(request, "painting");
    set_text(request, "op", op);
    g_autoptr(json_object) reply =
        session ? serve_request(session, request, progress, &error) : NULL;

    json_object *result = json_tokener_parse("{'content': []}");
    json_object_object_add(result, "isError", json_object_new_boolean(error != NULL));
    if (text_of(reply, "png")) {
        add_content(result, "{'type': 'image', 'mimeType': 'image/png'}", "data",
                    text_of(reply, "png"));
        json_object_object_del(reply, "png");
    }
    add_content(result, "{'type': 'text'}", "text", error ? error->message : json_line(reply));
    if (reply)
        json_object_object_add(result, "structuredContent", json_object_get(reply));
    return result;
}

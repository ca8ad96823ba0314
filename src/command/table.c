#include "command/table.h"

#include "base/spelling.h"
#include "command/overwrite.h"

static const struct {
    const char *title;
    const ScuCommand *commands;
} areas[] = {
#define AREA(area, title) {title, scu_##area##_commands},
    SCU_COMMAND_AREAS(AREA)};

const ScuCommand *scu_command_find(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, true);
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++) {
        for (const ScuCommand *command = areas[i].commands; command->name; command++) {
            if (g_str_equal(command->name, name))
                return command;
            g_ptr_array_add(names, (char *)command->name);
        }
    }
    scu_fail_unknown(error, "command", name, (const char *const *)names->pdata);
    return NULL;
}

ScuArgumentTables scu_command_arguments(const ScuCommand *command)
{
    static const ScuField layer_field[] = {
        {"layer", SCU_FIELD_LAYER, "The layer to act on, if not the active one."},
        {0},
    };
    ScuArgumentTables arguments = {0};
    const ScuField **next = arguments.tables;
    if (command->fields)
        *next++ = command->fields;
    if (command->shared_fields)
        *next++ = command->shared_fields;
    if (command->output)
        *next++ = scu_overwrite_fields;
    if (command->on_layer)
        *next = layer_field;
    return arguments;
}

json_object *scu_command_parse(const char *text, GError **error)
{
    return scu_json_parse(text, -1, error);
}

bool scu_command_check_values(json_object *command, GError **error)
{
    const char *op = json_object_get_string(json_object_object_get(command, "op"));
    const ScuCommand *found = scu_command_find(op ? op : "", error);
    if (!found)
        return false;
    ScuArgumentTables arguments = scu_command_arguments(found);
    json_object_object_foreach(command, name, value) {
        if (!g_str_equal(name, "op") &&
            !scu_fields_check_member(arguments.tables, name, value, "argument", error))
            return false;
    }
    return true;
}

static bool only_reads(const ScuCommand *command)
{
    return command->only_reads || (command->kind == SCU_COMMAND_QUERY && !command->writes_files);
}

json_object *scu_commands_describe(void)
{
    json_object *list = json_object_new_array();
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++) {
        for (const ScuCommand *command = areas[i].commands; command->name; command++) {
            json_object *entry = json_object_new_object();
            ScuArgumentTables arguments = scu_command_arguments(command);
            json_object_object_add(entry, "name", json_object_new_string(command->name));
            json_object_object_add(entry, "area", json_object_new_string(areas[i].title));
            json_object_object_add(entry, "description", json_object_new_string(command->help));
            json_object_object_add(entry, "readOnly", json_object_new_boolean(only_reads(command)));
            json_object_object_add(entry, "inputSchema", scu_fields_schema(arguments.tables));
            json_object_array_add(list, entry);
        }
    }
    return list;
}

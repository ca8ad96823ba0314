/* Reading a subcommand's arguments. Most options come from the table of script commands. */
#include "cli.h"

#include <stdio.h>

int report_misuse(const Subcommand *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    fprintf(stderr, "scumble: %s\nUsage: scumble %s [OPTION...] %s\n", message, self->name,
            self->operands);
    return EXIT_USAGE;
}

typedef struct {
    json_object *request;
    json_object *schemas; /* of its command's arguments, by name */
} Filling;

static bool has_type(json_object *schema, const char *type)
{
    return g_strcmp0(text_of(schema, "type"), type) == 0;
}

/* A value is JSON, except that text needs no quotes and a list no brackets. */
static json_object *value_from_text(json_object *schema, const char *text)
{
    if (has_type(schema, "boolean"))
        return json_object_new_boolean(true);
    if (has_type(schema, "array") && text[0] != '[') {
        g_autofree char *list = g_strdup_printf("[%s]", text);
        return json_tokener_parse(list);
    }
    if (!has_type(schema, "integer") && !has_type(schema, "number") && !has_type(schema, "array"))
        return json_object_new_string(text);
    char *end;
    double number = g_ascii_strtod(text, &end);
    return text[0] == '[' ? json_tokener_parse(text) : *end ? NULL : json_object_new_double(number);
}

static gboolean fill_in(const char *option, const char *text, void *data, GError **error)
{
    const Filling *filling = data;
    g_autofree char *name = g_strdelimit(g_strdup(option + strlen("--")), "-", '_');
    json_object *value = value_from_text(json_object_object_get(filling->schemas, name), text);
    if (value) {
        json_object_object_add(filling->request, name, value);
        return true;
    }
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "\"%s\" is no value for %s", text,
                option);
    return false;
}

static json_object *argument_schemas(json_object *commands, const char *op)
{
    FOR_EACH_ITEM(command, commands) {
        if (g_str_equal(text_of(command, "name"), op))
            return json_object_object_get(json_object_object_get(command, "inputSchema"),
                                          "properties");
    }
    g_error("There is no command \"%s\"", op);
}

/* GLib borrows the entries' text, so `texts` keeps what is made for them. */
static void add_request_options(GOptionGroup *group, const Filling *filling, GStringChunk *texts)
{
    json_object_object_foreach(filling->schemas, name, schema) {
        if (g_str_equal(name, "path") || json_object_object_get_ex(filling->request, name, NULL))
            continue;
        g_autoptr(GString) hint = g_string_new(NULL);
        json_object *choices = json_object_object_get(schema, "enum");
        FOR_EACH_ITEM(choice, choices)
            g_string_append_printf(hint, hint->len ? "|%s" : "%s", json_object_get_string(choice));
        bool is_flag = has_type(schema, "boolean");
        GOptionEntry entries[2] = {{
            g_strdelimit(g_string_chunk_insert(texts, name), "_", '-'),
            .flags = is_flag ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME,
            .arg = G_OPTION_ARG_CALLBACK,
            .arg_data = fill_in,
            .description = text_of(schema, "description"),
            .arg_description = is_flag                     ? NULL
                               : choices                   ? g_string_chunk_insert(texts, hint->str)
                               : has_type(schema, "array") ? "A,B,..."
                                                           : "VALUE",
        }};
        g_option_group_add_entries(group, entries);
    }
}

GStrv parse_arguments(const Subcommand *self, char **arguments, const GOptionEntry *options,
                      json_object *request)
{
    g_autofree char *program = g_strconcat("scumble ", self->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, self->summary);

    g_auto(GStrv) operands = NULL;
    Filling filling = {request};
    GOptionGroup *group = g_option_group_new(self->name, "", "", &filling, NULL);
    g_option_context_set_main_group(context, group);
    g_option_group_add_entries(
        group, (GOptionEntry[2]){{G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                  .arg_data = &operands, .arg_description = self->operands}});
    if (options)
        g_option_group_add_entries(group, options);
    g_autoptr(json_object) commands = request ? scu_commands_describe() : NULL;
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    if (request) {
        filling.schemas = argument_schemas(commands, text_of(request, "op"));
        add_request_options(group, &filling, texts);
    }

    g_auto(GStrv) parsed = g_strdupv(arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &parsed, &error) ||
        (request && !scu_command_check_values(request, &error))) {
        report_misuse(self, "%s", error->message);
        return NULL;
    }
    int count = operands ? (int)g_strv_length(operands) : 0;
    if (count < self->fewest || count > self->most) {
        report_misuse(self, "Too %s arguments", count < self->fewest ? "few" : "many");
        return NULL;
    }
    return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}

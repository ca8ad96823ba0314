/* The reference to script commands, as Markdown: docs/commands.md is this output. */
#include "cli.h"

#include <stdio.h>
#include <stdlib.h>

static void print_range(json_object *schema)
{
    if (text_of(schema, "minimum"))
        printf(" %s to %s", text_of(schema, "minimum"), text_of(schema, "maximum"));
}

static void print_values(json_object *schema)
{
    json_object *choices = json_object_object_get(schema, "enum");
    FOR_EACH_ITEM(choice, choices)
        printf(choice_index ? ", `%s`" : "`%s`", json_object_get_string(choice));
    if (choices)
        return;
    if (text_of(schema, "minItems"))
        printf("%s numbers", text_of(schema, "minItems"));
    else
        fputs(text_of(schema, text_of(schema, "title") ? "title" : "type"), stdout);
    print_range(schema);
}

static bool is_required(json_object *input, const char *name)
{
    json_object *required = json_object_object_get(input, "required");
    FOR_EACH_ITEM(item, required) {
        if (g_str_equal(json_object_get_string(item), name))
            return true;
    }
    return false;
}

static void print_command(json_object *command)
{
    printf("### `%s`\n\n%s\n\n", text_of(command, "name"), text_of(command, "description"));
    json_object *input = json_object_object_get(command, "inputSchema");
    json_object *arguments = json_object_object_get(input, "properties");
    json_object_object_foreach(arguments, name, schema) {
        printf("- `%s` (", name);
        print_values(schema);
        json_object *fallback;
        if (is_required(input, name))
            fputs("; required", stdout);
        else if (json_object_object_get_ex(schema, "default", &fallback))
            printf("; default `%s`", json_line(fallback));
        printf("): %s\n", text_of(schema, "description"));
    }
    if (json_object_object_length(arguments) > 0)
        putchar('\n');
}

static void print_reference(json_object *commands)
{
    puts("# Commands\n\nEvery command that [scripts](scripting.md), programs and assistants can "
         "send. `scumble commands` prints\nthis page from the table that runs them.\n");
    const char *area = "";
    FOR_EACH_ITEM(command, commands) {
        if (!g_str_equal(area, text_of(command, "area"))) {
            area = text_of(command, "area");
            printf("## %s\n\n", area);
        }
        print_command(command);
    }
}

int commands_main(const Subcommand *self, char **arguments)
{
    gboolean as_json = false;
    const GOptionEntry options[] = {
        {"json", .arg_data = &as_json, .description = "Print a JSON list, with schemas"},
        {0},
    };
    g_auto(GStrv) names = parse_arguments(self, arguments, options, NULL);
    if (!names)
        return EXIT_USAGE;
    for (char **name = names; *name; name++) {
        g_autoptr(json_object) request = new_request(*name, NULL);
        g_autoptr(GError) error = NULL;
        if (!scu_command_check_values(request, &error))
            return report_failure(error);
    }

    g_autoptr(json_object) all = scu_commands_describe();
    g_autoptr(json_object) chosen = json_object_new_array();
    FOR_EACH_ITEM(command, all) {
        if (!names[0] || g_strv_contains((const char *const *)names, text_of(command, "name")))
            json_object_array_add(chosen, json_object_get(command));
    }
    if (as_json) {
        print_json(chosen);
    } else if (!names[0]) {
        print_reference(chosen);
    } else {
        FOR_EACH_ITEM(command, chosen)
            print_command(command);
    }
    return EXIT_SUCCESS;
}

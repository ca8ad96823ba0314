/* The subcommands that tell what is in a file. */
#include "cli.h"

#include <stdio.h>
#include <stdlib.h>

/* Names come from other people's files, and must not steer the terminal. */
static void print_name(const char *name)
{
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            putchar('?');
        else
            fwrite(at, 1, g_utf8_next_char(at) - at, stdout);
    }
}

static bool has_effects(json_object *layer)
{
    json_object *effects = json_object_object_get(layer, "effects");
    return effects && json_object_array_length(effects) > 0;
}

static const char *kind_of(json_object *layer)
{
    json_object *adjustment = json_object_object_get(layer, "adjustment");
    return text_of(adjustment ? adjustment : layer, "kind");
}

/* The highest first, as a layer panel has them. */
static void print_layers(json_object *layers, int depth)
{
    for (size_t i = json_object_array_length(layers); i-- > 0;) {
        json_object *layer = json_object_array_get_idx(layers, i);
        json_object *children = json_object_object_get(layer, "children");
        printf("%*s", 2 * depth, "");
        print_name(text_of(layer, "name"));
        printf("%s  (", children ? "/" : "");
        if (!children && !g_str_equal(kind_of(layer), "paint"))
            printf("%s, ", kind_of(layer));
        printf("%s, %.0f%%%s%s%s%s%s)\n", text_of(layer, "blend"),
               100 * number_of(layer, "opacity"), number_of(layer, "visible") > 0 ? "" : ", hidden",
               number_of(layer, "clip") > 0 ? ", clipped" : "",
               number_of(layer, "has_mask") > 0 ? ", masked" : "",
               has_effects(layer) ? ", effects" : "",
               number_of(layer, "locked") > 0 ? ", locked" : "");
        if (children)
            print_layers(children, depth + 1);
    }
}

int info_main(const Subcommand *self, char **arguments)
{
    gboolean as_json = false;
    const GOptionEntry options[] = {
        {"json", .arg_data = &as_json, .description = "Print JSON, with the lowest layer first"},
        {0},
    };
    g_auto(GStrv) operands = parse_arguments(self, arguments, options, NULL);
    if (!operands)
        return EXIT_USAGE;
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) info = open_file(session, operands[0], false, NULL, &error)
                                      ? ask(session, "info", NULL, &error)
                                      : NULL;
    if (!info)
        return report_failure(error);

    if (as_json) {
        print_json(info);
    } else {
        printf("%s × %s pixels at %.4g DPI\n", text_of(info, "width"), text_of(info, "height"),
               number_of(info, "dpi"));
        print_layers(json_object_object_get(info, "layers"), 1);
    }
    return EXIT_SUCCESS;
}

int look_main(const Subcommand *self, char **arguments)
{
    g_autoptr(json_object) request = new_request("look.save", NULL);
    set_text(request, "output", "-");
    g_auto(GStrv) operands = parse_arguments(self, arguments, NULL, request);
    if (!operands)
        return EXIT_USAGE;
    set_text(request, "path", operands[0]);
    set_text(request, "output", operands[1]);
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GError) error = NULL;
    if (check_distinct(operands[0], operands[1], request, &error))
        json_object_put(send_request(session, request, NULL, &error));
    return error ? report_failure(error) : EXIT_SUCCESS;
}

int brushes_main(const Subcommand *self, char **arguments)
{
    gboolean as_json = false;
    gboolean overwrite = false;
    g_autofree char *sheet = NULL;
    const GOptionEntry options[] = {
        {"json", .arg_data = &as_json, .description = "Print a JSON list"},
        {"sheet", 0, 0, G_OPTION_ARG_FILENAME, &sheet,
         "Draw strokes with the default brushes, or the file's, instead", "OUT.png"},
        {"overwrite", .arg_data = &overwrite, .description = "Let the sheet replace any file"},
        {0},
    };
    g_auto(GStrv) operands = parse_arguments(self, arguments, options, NULL);
    if (!operands)
        return EXIT_USAGE;
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(json_object) request =
        sheet ? new_request("brush.sheet", sheet) : new_request("brush.list", operands[0]);
    if (sheet && overwrite)
        json_object_object_add(request, "overwrite", json_object_new_boolean(true));
    if (sheet && operands[0])
        set_text(request, "from", operands[0]);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = send_request(session, request, NULL, &error);
    if (!reply)
        return report_failure(error);
    json_object *lost = json_object_object_get(reply, "lost");
    FOR_EACH_ITEM(note, lost)
        fprintf(stderr, "scumble: %s: %s\n", operands[0], json_object_get_string(note));
    if (sheet)
        return EXIT_SUCCESS;

    json_object *brushes = json_object_object_get(reply, "brushes");
    if (as_json) {
        print_json(brushes);
        return EXIT_SUCCESS;
    }
    FOR_EACH_ITEM(brush, brushes) {
        print_name(text_of(brush, "name"));
        putchar('\n');
    }
    return EXIT_SUCCESS;
}

int check_main(const Subcommand *self, char **arguments)
{
    g_autoptr(json_object) request = new_request("check", NULL);
    g_auto(GStrv) operands = parse_arguments(self, arguments, NULL, request);
    if (!operands)
        return EXIT_USAGE;
    set_text(request, "path", operands[0]);
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = send_request(session, request, NULL, &error);
    if (!reply)
        return report_failure(error);
    if (!text_of(request, "salvage")) {
        printf("%s is whole (layers: %s, tiles: %s, undo steps: %s, time-lapse frames: %s)\n",
               operands[0], text_of(reply, "layers"), text_of(reply, "tiles"),
               text_of(reply, "steps"), text_of(reply, "frames"));
        return EXIT_SUCCESS;
    }
    printf("Wrote %s with %s\n", text_of(request, "salvage"),
           json_object_array_length(json_object_object_get(reply, "losses")) > 0
               ? "all that could be read"
               : "nothing lost");
    FOR_EACH_ITEM(loss, json_object_object_get(reply, "losses")) {
        fputs("  ", stdout);
        print_name(json_object_get_string(loss));
        putchar('\n');
    }
    return EXIT_SUCCESS;
}

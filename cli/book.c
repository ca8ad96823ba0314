#include "cli.h"

#include <stdlib.h>

int book_main(const Subcommand *self, char **arguments)
{
    /* The operands stand for these two, so they are no options. */
    g_autoptr(json_object) request = new_request("export.book", NULL);
    set_text(request, "book", ".");
    json_object *files = json_object_new_array();
    json_object_object_add(request, "files", files);
    g_auto(GStrv) operands = parse_arguments(self, arguments, NULL, request);
    if (!operands)
        return EXIT_USAGE;

    guint count = g_strv_length(operands) - 1;
    bool is_folder = count == 1 && g_file_test(operands[0], G_FILE_TEST_IS_DIR);
    for (guint i = 0; i < count; i++)
        json_object_array_add(files, json_object_new_string(operands[i]));
    set_text(request, "book", operands[0]);
    json_object_object_del(request, is_folder ? "files" : "book");
    set_text(request, "path", operands[count]);

    g_autoptr(GError) error = NULL;
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(json_object) reply = send_request(session, request, NULL, &error);
    return reply ? EXIT_SUCCESS : report_failure(error);
}

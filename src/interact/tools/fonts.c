#include "interact/tools/fonts.h"

#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "io/values.h"
#include "text/fonts.h"

bool scu_is_font_file(const char *path)
{
    return scu_has_one_of(path, scu_font_extensions);
}

static void imported(void *editor, json_object *reply)
{
    const char *family = scu_json_get_text(scu_item(scu_member(reply, "fonts"), 0), "family");
    if (!family)
        return;
    scu_show_notice(editor, _("Imported the font %s"), family);
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_LIBRARY);
    ScuPanel *tool = scu_panels_find(editor, "text");
    g_autoptr(json_object) font = json_object_new_string(family);
    if (tool)
        json_object_put(scu_panel_send(tool, "font", font));
}

void scu_import_font(ScuEditor *editor, const char *path)
{
    scu_editor_query(editor, scu_json_format("{'op': 'font.import', 'path': %s}", path), imported,
                     editor);
}

static void font_chosen(void *editor, const char *path)
{
    scu_import_font(editor, path);
}

void scu_ask_for_fonts(ScuEditor *editor)
{
    scu_ask_for_file(editor,
                     &(ScuFileQuestion){SCU_FILES_TO_OPEN, _("Import Fonts"), .filter = _("Fonts"),
                                        scu_font_extensions, font_chosen, editor});
}

void scu_tell_of_missing_fonts(ScuEditor *editor, json_object *names)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < scu_json_length(names); i++)
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "",
                               json_object_get_string(scu_item(names, i)));
    if (list->len > 0)
        scu_show_problem(editor,
                         _("Missing fonts: %s. Their text shows as it was saved, and gets another "
                           "font if it is edited."),
                         list->str);
}

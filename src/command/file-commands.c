#include "command/command.h"
#include "formats/format.h"

static void reply_notes(ScuCall *call, const GPtrArray *notes)
{
    json_object *list = json_object_new_array();
    for (guint i = 0; i < notes->len; i++)
        json_object_array_add(list, json_object_new_string(notes->pdata[i]));
    scu_reply(call, "notes", list);
}

static bool open_file(ScuCall *call, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    ScuDocument *document = scu_format_read(scu_arg_text(call, "path"), scu_arg_bool(call, "flat"),
                                            notes, call->progress, error);
    if (!document)
        return false;
    scu_session_set_painting(call->session, scu_painting_new(document));
    reply_notes(call, notes);
    return true;
}

static bool export_file(ScuCall *call, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    ScuExport export = {call->document, scu_default_export_options, .notes = notes,
                        .progress = call->progress};
    scu_fields_read(scu_export_fields, call->args, &export.options);
    if (!scu_format_write(scu_arg_text(call, "path"), &export, error))
        return false;
    reply_notes(call, notes);
    return true;
}

const ScuCommand scu_file_commands[] = {
    {"open", "Opens a file. The reply's `notes` say what could not be kept.", SCU_COMMAND_SESSION,
     open_file,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "The file.", .required = true},
                {"flat", SCU_FIELD_BOOL, "Whether only its picture is wanted."})},
    {"export", "Writes a file in the format that its extension names.", SCU_COMMAND_QUERY,
     export_file, SCU_FIELDS({"path", SCU_FIELD_PATH, "The file.", .required = true}),
     scu_export_fields, .writes_files = true},
    {0},
};

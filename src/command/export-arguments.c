#include "command/export-arguments.h"

#include "base/json.h"
#include "command/overwrite.h"
#include "formats/format.h"
#include "formats/press.h"

bool scu_call_profile(const ScuCall *call, const ScuDocument *document, GBytes **profile,
                      GError **error)
{
    const char *name = scu_arg_text(call, "profile");
    *profile = NULL;
    if (name && (scu_is_profile_name(name) || scu_session_check_path(call->session, name, error)))
        *profile = scu_profile_choose(document, name, error);
    return *profile || !name;
}

bool scu_call_changes_picture(const ScuCall *call)
{
    return scu_arg_given(call, "profile") || scu_arg_given(call, "width") ||
           scu_arg_number(call, "scale") != 1 || scu_arg_int(call, "depth") == 1 ||
           scu_arg_choice(call, "area") != SCU_AREA_CANVAS;
}

void scu_reply_texts(ScuCall *call, const char *name, const GPtrArray *texts)
{
    scu_reply(call, name, scu_json_texts((char **)texts->pdata, texts->len));
}

void scu_reply_notes_if_any(ScuCall *call, const GPtrArray *notes)
{
    if (notes->len > 0)
        scu_reply_texts(call, "notes", notes);
}

void scu_reply_series(ScuCall *call, const ScuSeries *series)
{
    for (guint i = 0; i < series->paths->len; i++)
        scu_overwrite_note_written(call, series->paths->pdata[i]);
    scu_reply_texts(call, "files", series->paths);
}

#include "interact/files/clipboard.h"

#include "interact/files/importing.h"

#include <scumble/edit.h>

typedef struct {
    ScuBytesFunc done;
    void *data;
    GBytes *png;
} Encoding;

static bool encode(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Encoding *self = data;
    self->png = scu_session_clipboard_png(session, progress, error);
    return self->png != NULL;
}

/* As the job's last step, so that the other program is answered even if the engine has stopped. */
static void finish_encoding(void *data)
{
    g_autofree Encoding *self = data;
    self->done(self->data, self->png);
    g_bytes_unref(self->png);
}

void scu_encode_copy(ScuEditor *editor, ScuBytesFunc done, void *data)
{
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){encode, .data = g_memdup2(&(Encoding){done, data}, sizeof(Encoding)),
                              finish_encoding, _("Copying…")});
}

/* The offer is made at once, so that a paste that follows on its heels finds it. */
static void copy_with(ScuEditor *editor, const char *op, const char *notice)
{
    scu_editor_run(editor, "{'op': %s}", op);
    scu_loop_request(scu_editor_loop(editor), 0, scu_json_format("{'op': 'offer-copy'}"));
    scu_show_notice(editor, "%s", notice);
}

static void cut(ScuEditor *editor)
{
    copy_with(editor, "clipboard.cut", _("Cut"));
}

static void copy(ScuEditor *editor)
{
    copy_with(editor, "clipboard.copy", _("Copy"));
}

static void copy_all(ScuEditor *editor)
{
    copy_with(editor, "clipboard.copy_all", _("Copy All Layers"));
}

static bool paste(ScuSession *session, void *image, ScuProgress *progress, GError **error)
{
    return (!image || scu_session_clipboard_set_image(session, image, progress, error)) &&
           scu_job_call(session,
                        scu_json_format("{'op': 'clipboard.paste', 'name': %s}", _("Pasted")), NULL,
                        NULL, error);
}

static void pasted(void *editor, G_GNUC_UNUSED void *data, const GError *error)
{
    if (!error)
        scu_place_new_layer(editor);
}

void scu_paste(ScuEditor *editor, GBytes *image)
{
    if (image && g_bytes_get_size(image) == 0) {
        scu_show_problem(editor, _("There is no picture on the clipboard."));
    } else if (scu_editor_document(editor)) {
        scu_editor_put_tool_down(editor);
        scu_editor_settle(editor);
        scu_engine_post(scu_editor_engine(editor),
                        &(ScuJob){paste, pasted, editor, image ? g_bytes_ref(image) : NULL,
                                  (GDestroyNotify)g_bytes_unref, _("Pasting…")});
    }
}

const ScuAction scu_clipboard_actions[] = {
    {"cut", N_("Cut"), "cut", "<Control>x", cut},
    {"copy", N_("Copy"), "duplicate", "<Control>c", copy},
    {"copy-all", N_("Copy All Layers"), "layers", "<Control><Shift>c", copy_all},
    {"paste", N_("Paste"), "paste", "<Control>v", .request = "paste"},
    {0},
};

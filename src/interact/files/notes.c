#include "interact/files/notes.h"

#include "interact/core/messages.h"
#include "interact/files/memo.h"

/* The memo is written with every change, so it must stay short. */
enum { MOST_BYTES = 16 << 10 };

char *scu_read_notes(ScuPainting *painting)
{
    g_autoptr(json_object) memo = scu_read_memo(painting);
    const char *notes = scu_json_get_text(memo, "notes");
    return notes && *notes ? g_utf8_make_valid(notes, -1) : NULL;
}

void scu_add_notes(ScuPainting *painting, const char *heading, const char *lines)
{
    if (!lines)
        return;
    g_autoptr(GString) text = g_string_new(lines);
    g_string_prepend_c(text, '\n');
    g_string_replace(text, "\n", "\n• ", 0);
    g_string_prepend(text, heading);
    g_autofree char *older = scu_read_notes(painting);
    if (older && strstr(older, text->str))
        return;
    if (older)
        g_string_append_printf(text, "\n\n%s", older);
    if (text->len > MOST_BYTES) {
        g_string_truncate(text, g_strrstr_len(text->str, MOST_BYTES, "\n") - text->str);
        g_string_append(text, "\n…");
    }
    scu_update_memo(painting, scu_json_format("{'notes': %s}", text->str));
}

void scu_add_losses(ScuPainting *painting, const char *from_path, const char *lines)
{
    g_autofree char *name = g_filename_display_basename(from_path);
    g_autofree char *heading = g_strdup_printf(_("From “%s”:"), name);
    scu_add_notes(painting, heading, lines);
}

void scu_take_notes(ScuPaintingFile *file, char *notes, const char *losses)
{
    g_free(file->notes);
    file->notes = notes;
    scu_loop_emit(scu_editor_loop(file->panel.editor), SCU_EVENT_ACTION);
    if (losses)
        scu_show_report(file->panel.editor,
                        _("Not everything could be kept as it was. The list stays under Actions › "
                          "Share › Notes on This Painting."),
                        losses);
}

bool scu_has_notes(ScuEditor *editor)
{
    return scu_painting_file_of(editor)->notes != NULL;
}

void scu_show_notes(ScuEditor *editor)
{
    if (scu_has_notes(editor))
        scu_ask(editor,
                &(ScuQuestion){_("Notes on This Painting"), scu_painting_file_of(editor)->notes});
}

/* --- Alerts --- */

typedef struct {
    ScuPanel panel;
    char *text;
} Alert;

static const char *alerts(ScuEditor *editor)
{
    return json_object_get_string(scu_settings_recall(scu_editor_settings(editor), "alert"));
}

static void refresh_alert(void *panel)
{
    Alert *self = panel;
    g_free(self->text);
    self->text = g_utf8_make_valid(alerts(self->panel.editor), -1);
}

static void alert_closed(void *panel)
{
    scu_settings_keep(scu_editor_settings(scu_panel_editor(panel)), "alert", NULL);
}

static const ScuPanelClass alert_panel = {
    "alert",
    .place = SCU_PLACE_BANNER,
    .size = sizeof(Alert),
    .controls = (const ScuControl[]){{"text", SCU_CONTROL_LABEL, .offset = offsetof(Alert, text)},
                                     {"dismiss", SCU_CONTROL_BUTTON, N_("Dismiss"),
                                      .changed = scu_panel_close},
                                     {0}},
    .refresh = refresh_alert,
    .closed = alert_closed,
};

void scu_show_alerts(ScuEditor *editor)
{
    if (alerts(editor))
        scu_panel_open(editor, &alert_panel);
}

void scu_alert(ScuEditor *editor, const char *sentence)
{
    const char *older = alerts(editor);
    if (!sentence || (older && strstr(older, sentence)))
        return;
    g_autofree char *text = g_strjoin("\n", sentence, older, NULL);
    scu_settings_keep(scu_editor_settings(editor), "alert", json_object_new_string(text));
    scu_settings_flush(scu_editor_settings(editor));
    scu_show_alerts(editor);
}

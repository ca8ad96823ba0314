#include "interact/core/messages.h"

#include <scumble/formats.h>
#include <scumble/store.h>

static void replace_text(char **place, const char *text)
{
    g_free(*place);
    *place = text ? g_utf8_make_valid(text, -1) : NULL;
}

/* --- Banners. The newest replaces the last, so scribbling on a locked layer queues nothing. --- */

typedef struct {
    ScuPanel panel;
    char *text, *details;
} Banner;

static bool has_details(void *panel)
{
    return ((Banner *)panel)->details != NULL;
}

static void show_details(void *panel)
{
    Banner *self = panel;
    scu_ask(self->panel.editor, &(ScuQuestion){self->text, self->details});
    scu_panel_close(self);
}

static void clear_banner(void *panel)
{
    g_free(((Banner *)panel)->details);
}

static const ScuPanelClass notice_panel = {
    "notice",
    .place = SCU_PLACE_BANNER,
    .size = sizeof(Banner),
    .controls =
        (const ScuControl[]){{"text", SCU_CONTROL_LABEL, .offset = offsetof(Banner, text)}, {0}},
};

static const ScuControl problem_controls[] = {
    {"text", SCU_CONTROL_LABEL, .offset = offsetof(Banner, text)},
    {"details", SCU_CONTROL_BUTTON, N_("Details"), .changed = show_details, .visible = has_details},
    {"dismiss", SCU_CONTROL_BUTTON, N_("Dismiss"), "close", .changed = scu_panel_close},
    {0},
};

static const ScuPanelClass problem_panel = {
    "problem",
    .place = SCU_PLACE_BANNER,
    .size = sizeof(Banner),
    .controls = problem_controls,
    .clear = clear_banner,
};

static Banner *show_banner(ScuEditor *editor, const ScuPanelClass *class, const char *text,
                           double seconds)
{
    Banner *banner = scu_panel_open(editor, class);
    replace_text(&banner->text, text);
    scu_panel_changed(banner);
    scu_loop_after(scu_editor_loop(editor), seconds, scu_panel_close, banner);
    return banner;
}

void scu_show_notice(ScuEditor *editor, const char *format, ...)
{
    const double seconds = 1.1;
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    show_banner(editor, &notice_panel, text, seconds);
}

void scu_show_report(ScuEditor *editor, const char *summary, const char *details)
{
    const double least_seconds = 6, letters_a_second = 25;
    Banner *banner = show_banner(scu_editor_main(editor), &problem_panel, summary,
                                 least_seconds + strlen(summary) / letters_a_second);
    replace_text(&banner->details, details);
}

void scu_show_problem(ScuEditor *editor, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    scu_show_report(editor, text, NULL);
}

/* --- Questions --- */

typedef struct {
    ScuPanel panel;
    char *heading, *body, *name;
    ScuControl controls[SCU_MOST_ANSWERS + 3];
    GStringChunk *words; /* of the buttons */
    int id;
    bool answers_cancel;
} Question;

static void button_pressed(void *panel, const ScuControl *control)
{
    Question *self = panel;
    if (control->type != SCU_CONTROL_BUTTON)
        return;
    const char *answer = self->name ? g_strstrip(self->name) : control->name;
    if (control->role == SCU_ROLE_CANCEL || !*answer) {
        scu_panel_close(self);
        return;
    }
    int id = self->id;
    self->id = 0;
    scu_panel_close(self);
    scu_loop_answer(scu_panel_loop(self), id, (const char *[]){answer, NULL});
}

static void question_closed(void *panel)
{
    Question *self = panel;
    scu_loop_answer(scu_panel_loop(self), self->id,
                    self->answers_cancel ? (const char *[]){"cancel", NULL} : NULL);
}

static void describe_question(void *panel, json_object *description)
{
    scu_json_add(description, "{'title': %s}", ((Question *)panel)->heading);
}

static void clear_question(void *panel)
{
    g_free(((Question *)panel)->heading);
    g_string_chunk_free(((Question *)panel)->words);
}

static const ScuPanelClass question_panel = {
    "question",
    .place = SCU_PLACE_DIALOG,
    .size = sizeof(Question),
    .clear = clear_question,
    .closed = question_closed,
    .changed = button_pressed,
    .describe = describe_question,
};

void scu_ask(ScuEditor *editor, const ScuQuestion *question)
{
    if (scu_panel_is_open(editor, &question_panel))
        scu_panel_close(scu_panel_get(editor, &question_panel));
    Question *self = scu_panel_open(editor, &question_panel);
    self->words = g_string_chunk_new(0);
    if (question->answer)
        self->id = scu_loop_expect(scu_editor_loop(editor), question->answer, question->owner);
    self->answers_cancel = question->answers_cancel;
    replace_text(&self->heading, question->heading);
    replace_text(&self->body, question->body);
    replace_text(&self->name, question->name);

    ScuControl *next = self->controls;
    self->panel.controls = next;
    if (self->body)
        *next++ = (ScuControl){"body", SCU_CONTROL_LABEL, .offset = offsetof(Question, body)};
    if (self->name)
        *next++ =
            (ScuControl){"name", SCU_CONTROL_TEXT, N_("Name"), .offset = offsetof(Question, name)};
    for (int i = 0; i < SCU_MOST_ANSWERS && question->buttons[i].name; i++)
        *next++ = (ScuControl){g_string_chunk_insert(self->words, question->buttons[i].name),
                               SCU_CONTROL_BUTTON,
                               g_string_chunk_insert(self->words, question->buttons[i].title),
                               .role = question->buttons[i].role};
    if (question->buttons[0].name)
        return;
    *next++ = (ScuControl){"cancel", SCU_CONTROL_BUTTON, self->name ? N_("Cancel") : N_("Close"),
                           .role = SCU_ROLE_CANCEL};
    if (self->name)
        *next = (ScuControl){"ok", SCU_CONTROL_BUTTON, N_("OK"), .role = SCU_ROLE_ACCEPT};
}

/* --- Files --- */

void scu_ask_for_file(ScuEditor *editor, const ScuFileQuestion *question)
{
    static const char *const kinds[] = {"open", "open-several", "save", "folder"};
    json_object *extensions = json_object_new_array();
    for (const char *const *each = question->extensions; each && *each; each++)
        json_object_array_add(extensions, json_object_new_string(*each));
    json_object *folder = scu_settings_recall(scu_editor_settings(editor), "folder");
    ScuLoop *loop = scu_editor_loop(editor);
    scu_loop_request(loop, scu_loop_expect(loop, question->answer, question->owner),
                     scu_json_format("{'op': 'choose-file', 'kind': %s, 'title': %s, 'name': %s, "
                                     "'filter': %s, 'extensions': %p, 'folder': %s}",
                                     kinds[question->kind], question->title, question->name,
                                     question->filter, extensions, json_object_get_string(folder)));
}

void scu_ask_for_pictures(ScuEditor *editor, ScuFileChoice kind, const char *title,
                          ScuAnswerFunc answer, void *owner)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, &SCU_FILE_EXTENSION[1]);
    for (int i = 0; scu_format_info(i); i++) {
        if (scu_format_info(i)->abilities & SCU_FORMAT_READS)
            g_strv_builder_addv(builder, (const char **)scu_format_info(i)->extensions);
    }
    g_auto(GStrv) extensions = g_strv_builder_end(builder);
    scu_ask_for_file(editor, &(ScuFileQuestion){kind, title, NULL, _("Paintings and images"),
                                                (const char *const *)extensions, answer, owner});
}

void scu_answer_with_files(ScuEditor *editor, int id, const char *const *paths)
{
    g_autofree char *folder =
        paths && *paths && g_path_is_absolute(*paths) ? g_path_get_dirname(*paths) : NULL;
    if (folder && g_utf8_validate(folder, -1, NULL))
        scu_settings_keep(scu_editor_settings(editor), "folder", json_object_new_string(folder));
    scu_loop_answer(scu_editor_loop(editor), id, paths);
}

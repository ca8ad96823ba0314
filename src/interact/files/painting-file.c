#include "interact/files/painting-file.h"

#include "interact/core/file-names.h"
#include "interact/core/sandbox.h"
#include "interact/files/listing.h"
#include "interact/files/memo.h"
#include "interact/files/notes.h"
#include "interact/files/saving.h"

ScuPaintingFile *scu_painting_file_of(ScuEditor *editor)
{
    return scu_panel_get(editor, &scu_painting_panel);
}

void scu_painting_file_adopt(ScuPaintingFile *self, const char *path)
{
    ScuSettings *settings = scu_editor_settings(self->panel.editor);
    g_free(self->path);
    self->path = g_strdup(path);
    if (path) {
        g_free(self->title);
        self->title = scu_file_stem(path);
        self->needs_copy = false;
        g_autofree char *stack = scu_stack_of(path);
        scu_show_stack(self->panel.editor, stack);
        scu_list_painting(self->panel.editor, path);
    }
    scu_settings_keep(settings, "open-painting", path ? json_object_new_string(path) : NULL);
    scu_settings_flush(settings);
}

static void clear(void *panel)
{
    ScuPaintingFile *self = panel;
    g_clear_pointer(&self->title, g_free);
    g_clear_pointer(&self->path, g_free);
    g_clear_pointer(&self->notes, g_free);
}

static void on_event(void *panel, ScuEvent event)
{
    ScuPaintingFile *self = panel;
    ScuEditor *editor = self->panel.editor;
    int steps = scu_engine_undo_count(scu_editor_engine(editor));
    if (event == SCU_EVENT_OPENED) {
        clear(self);
        self->title = scu_editor_document(editor) ? g_strdup(_("Untitled")) : NULL;
        self->steps_at_opening = steps;
        self->changed = self->needs_copy = self->in_gallery = false;
        scu_warn_of_saving(editor, NULL);
        /* A script has made or opened it, and nothing else in a sandbox would keep it. */
        if (self->title && self->pending_switches == 0 && scu_is_sandboxed(editor))
            scu_give_painting_a_file(self);
        return;
    }
    self->changed |= steps != self->steps_at_opening;
    if (self->changed && self->needs_copy && self->pending_switches == 0) {
        self->needs_copy = false;
        scu_give_painting_a_file(self);
    }
}

static void start(void *panel)
{
    scu_keep_memo(panel);
    scu_show_alerts(scu_panel_editor(panel));
}

static void describe(void *panel, json_object *description)
{
    ScuPaintingFile *self = panel;
    scu_json_add(description, "{'title': %s, 'path': %s}", self->title ? self->title : _("Scumble"),
                 self->path);
}

static json_object *set_sandbox(void *panel, json_object *description)
{
    scu_set_sandbox(scu_panel_editor(panel), description);
    return NULL;
}

static json_object *suspend(void *panel, G_GNUC_UNUSED json_object *nothing)
{
    scu_save_for_suspension(panel);
    return NULL;
}

static const ScuPanelRequest requests[] = {{"sandbox", set_sandbox}, {"suspend", suspend}, {0}};

const ScuPanelClass scu_painting_panel = {
    "painting",           .place = SCU_PLACE_BAR, .size = sizeof(ScuPaintingFile),
    .start = start,       .clear = clear,         .events = SCU_EVENT_OPENED | SCU_EVENT_DOCUMENT,
    .on_event = on_event, .describe = describe,   .requests = requests,
};

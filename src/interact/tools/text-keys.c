#include "interact/tools/text-tool.h"

static void insert(ScuTextTool *self, json_object *input)
{
    const char *words = scu_json_get_text(input, "text");
    json_object *caret = json_object_object_get(input, "caret");
    ScuInsertion insertion = {words ? words : "", scu_json_get_int(input, "erase"),
                              scu_json_get_bool(input, "composing"),
                              caret ? json_object_get_int(caret) : -1};
    g_autoptr(GError) error = NULL;
    if (!scu_typing_insert(self->typing, insertion, &error))
        scu_engine_report(scu_panel_engine(self), error);
}

/* Shortcuts */

static void select_all(ScuTextTool *self)
{
    scu_typing_select(self->typing, (ScuTextRange){0, scu_text_length(self->typing->text)});
}

static void copy(ScuTextTool *self)
{
    g_autofree char *words = scu_text_words(self->typing->text, scu_typing_selection(self->typing));
    if (*words)
        scu_loop_request(scu_panel_loop(self), 0,
                         scu_json_format("{'op': 'copy-text', 'text': %s}", words));
}

static void cut(ScuTextTool *self)
{
    copy(self);
    insert(self, NULL);
}

static void paste(ScuTextTool *self)
{
    scu_loop_request(scu_panel_loop(self), 0, scu_json_format("{'op': 'paste-text'}"));
}

static void redo(ScuTextTool *self)
{
    scu_typing_redo(self->typing);
}

static void emphasize(ScuTextTool *self, const char *field, bool is_on)
{
    g_autoptr(json_object) changes = scu_json_format("{%s: %i}", field, is_on);
    scu_typing_emphasize(self->typing, changes);
}

static void toggle_bold(ScuTextTool *self)
{
    emphasize(self, "bold", !scu_typing_style(self->typing)->bold);
}

static void toggle_italic(ScuTextTool *self)
{
    emphasize(self, "italic", !scu_typing_style(self->typing)->italic);
}

static void toggle_underline(ScuTextTool *self)
{
    emphasize(self, "underline", !scu_typing_style(self->typing)->underline);
}

typedef struct {
    const char *name;
    unsigned held;
    void (*run)(ScuTextTool *self);
} Shortcut;

static const Shortcut *find_shortcut(const char *name, unsigned held)
{
    enum { CONTROL = SCU_HELD_CONTROL, SHIFT = SCU_HELD_SHIFT };
    static const Shortcut shortcuts[] = {
        {"a", CONTROL, select_all},
        {"c", CONTROL, copy},
        {"x", CONTROL, cut},
        {"v", CONTROL, paste},
        {"y", CONTROL, redo},
        {"z", CONTROL | SHIFT, redo},
        {"b", CONTROL, toggle_bold},
        {"i", CONTROL, toggle_italic},
        {"u", CONTROL, toggle_underline},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        if (g_str_equal(shortcuts[i].name, name) && shortcuts[i].held == held)
            return &shortcuts[i];
    }
    return NULL;
}

/* The queue. An input is an insertion, or has a "key" and what is "held". */

static bool must_wait(const ScuTextTool *self, json_object *input)
{
    const char *key = scu_json_get_text(input, "key");
    return self->is_searching || (key && scu_typing_key_needs_layout(key) && self->is_laying_out);
}

void scu_text_tool_take_inputs(ScuTextTool *self, bool all)
{
    while (self->inputs.head && (all || !must_wait(self, self->inputs.head->data))) {
        g_autoptr(json_object) input = g_queue_pop_head(&self->inputs);
        const char *key = scu_json_get_text(input, "key");
        unsigned held = scu_json_get_int(input, "held");
        const Shortcut *shortcut = key ? find_shortcut(key, held) : NULL;
        if (shortcut)
            shortcut->run(self);
        else if (key)
            scu_typing_key(self->typing, key, held, self->layout);
        else
            insert(self, input);
        self->reveals_caret = true;
        scu_text_tool_changed(self);
    }
}

static void feed(ScuTextTool *self, json_object *taken)
{
    g_queue_push_tail(&self->inputs, taken);
    scu_text_tool_take_inputs(self, false);
}

json_object *scu_text_tool_insert(void *tool, json_object *request)
{
    if (((ScuTextTool *)tool)->typing && request)
        feed(tool, json_object_get(request));
    return NULL;
}

bool scu_text_tool_key(void *tool, const ScuKey *key)
{
    ScuTextTool *self = tool;
    unsigned held = key->held & (SCU_HELD_SHIFT | SCU_HELD_CONTROL | SCU_HELD_ALT | SCU_HELD_SUPER);
    bool is_enter = g_str_equal(key->name, "Return") || g_str_equal(key->name, "KP_Enter");
    if (!self->typing || !key->down)
        return false;
    if (g_str_equal(key->name, "Escape") || (is_enter && held & SCU_HELD_CONTROL)) {
        if (self->drag.kind != SCU_TEXT_DRAG_NONE ||
            scu_panels_close_loose(self->tool.panel.editor))
            return self->drag.kind == SCU_TEXT_DRAG_NONE;
        scu_editor_put_tool_down(self->tool.panel.editor);
    } else if (is_enter) {
        feed(self, scu_json_format("{'text': %s}", "\n"));
    } else if (scu_is_typing_key(key->name) || find_shortcut(key->name, held)) {
        feed(self, scu_json_format("{'key': %s, 'held': %u}", key->name, held));
    } else {
        /* A letter comes by way of the input method, and is no shortcut meanwhile. */
        bool is_function = key->name[0] == 'F' && g_ascii_isdigit(key->name[1]);
        return !(held & ~SCU_HELD_SHIFT) && !is_function && !g_str_has_prefix(key->name, "Alt_");
    }
    return true;
}

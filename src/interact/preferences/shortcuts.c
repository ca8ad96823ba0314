/* Lists every action's keys and every gesture, and changes keys. */
#include "interact/core/keys.h"
#include "interact/preferences/preferences.h"

enum { PAGE_KEYS, PAGE_GESTURES };

typedef struct {
    ScuPanel panel;
    int page;
    char *search, *message;
    const ScuAction *listening; /* waits for its new keys */
} Shortcuts;

static const char *const gestures[][2] = {
    {N_("Pan"), N_("Space and drag, the middle button, or two fingers")},
    {N_("Zoom"), N_("Pinch, the wheel, or Ctrl+Space and drag")},
    {N_("Rotate"), N_("Twist two fingers, Shift and the wheel, or Shift+Space and drag")},
    {N_("Undo"), N_("Tap with two fingers")},
    {N_("Redo"), N_("Tap with three fingers")},
    {N_("Hide Interface"), N_("Tap with four fingers")},
    {N_("Pick a Colour"), N_("Alt and tap, the other button, or touch and hold still")},
    {N_("Snap to a Shape"), N_("Hold still at the end of a stroke")},
    {N_("Straight Line"), N_("Shift and tap, from the end of the last stroke")},
    {N_("Fill"), N_("Drag the colour onto the canvas; rest, then slide, to set the threshold")},
    {N_("Nudge"),
     N_("The arrow keys, which move a handle if one is ringed; with Shift, by ten pixels")},
};

static void say(Shortcuts *self, char *taken)
{
    g_free(self->message);
    self->message = taken;
    scu_panel_changed(self);
}

static void stop_listening(void *panel)
{
    ((Shortcuts *)panel)->listening = NULL;
    say(panel, g_strdup(_("Choose a row to change its keys.")));
}

/* --- The list --- */

static bool matches(const Shortcuts *self, const char *title, const char *other)
{
    g_autofree char *words = g_strjoin(" ", title, other, NULL);
    return !self->search || g_str_match_string(self->search, words, true);
}

/* Takes the rows. */
static void add_section(json_object *sections, const char *title, json_object *rows)
{
    if (scu_json_length(rows) > 0)
        json_object_array_add(sections, scu_json_format("{'title': %s, 'rows': %p}", title, rows));
    else
        json_object_put(rows);
}

static json_object *describe_area(const Shortcuts *self, const ScuActionArea *area)
{
    json_object *rows = json_object_new_array();
    for (const ScuAction *action = area->actions; action->name; action++) {
        g_autofree char *keys = scu_action_key_label(self->panel.editor, action);
        if (!matches(self, _(action->title), keys))
            continue;
        json_object *row =
            scu_json_format("{'action': %s, 'title': %s}", action->name, _(action->title));
        if (action == self->listening)
            scu_json_add(row, "{'text': %s}", _("Press the keys; Backspace for none"));
        else if (keys)
            scu_json_add(row, "{'keys': %s}", keys);
        json_object_array_add(rows, row);
    }
    return rows;
}

static json_object *describe_gestures(const Shortcuts *self)
{
    json_object *rows = json_object_new_array();
    for (size_t i = 0; i < G_N_ELEMENTS(gestures); i++) {
        const char *title = _(gestures[i][0]), *text = _(gestures[i][1]);
        if (matches(self, title, text))
            json_object_array_add(rows, scu_json_format("{'title': %s, 'text': %s}", title, text));
    }
    return rows;
}

static void describe(void *panel, json_object *description)
{
    Shortcuts *self = panel;
    json_object *sections = json_object_new_array();
    if (self->page == PAGE_GESTURES)
        add_section(sections, _("Gestures"), describe_gestures(self));
    for (const ScuActionArea *area = scu_editor_areas(self->panel.editor);
         self->page == PAGE_KEYS && area->title; area++)
        add_section(sections, _(area->title), describe_area(self, area));
    scu_json_add(description, "{'sections': %p, 'listening': %i}", sections,
                 self->listening != NULL);
}

/* --- Changing keys --- */

static json_object *listen_for(void *panel, json_object *name)
{
    Shortcuts *self = panel;
    stop_listening(self);
    if (name)
        self->listening = scu_action_find(self->panel.editor, json_object_get_string(name));
    return NULL;
}

/* So that a key never has two meanings. */
static void take_from_others(Shortcuts *self, const ScuAction *taker, const ScuKey *key)
{
    ScuEditor *editor = self->panel.editor;
    unsigned bare = key->needed_shift ? key->held & ~SCU_HELD_SHIFT : key->held;
    FOR_EACH_ACTION(action, editor) {
        g_auto(GStrv) choices = g_strsplit(scu_action_keys(editor, action), "|", -1);
        g_autoptr(GString) kept = g_string_new(NULL);
        bool had_it = false;
        for (char **choice = choices; *choice; choice++) {
            if (scu_shortcuts_have(*choice, key->name, key->held) ||
                scu_shortcuts_have(*choice, key->name, bare))
                had_it = true;
            else
                g_string_append_printf(kept, "%s%s", kept->len > 0 ? "|" : "", *choice);
        }
        if (had_it && action != taker) {
            scu_action_set_keys(editor, action, kept->str);
            say(self, g_strdup_printf(_("Taken from “%s”"), _(action->title)));
        }
    }
}

static json_object *take_key(void *panel, json_object *pressed)
{
    Shortcuts *self = panel;
    const ScuAction *action = self->listening;
    ScuKey key = {scu_json_get_text(pressed, "name"), scu_json_get_int(pressed, "held"),
                  scu_json_get_bool(pressed, "neededShift"), true};
    stop_listening(self);
    if (!action || !key.name || g_str_equal(key.name, "Escape") || g_str_equal(key.name, "space"))
        return NULL;
    g_autofree char *shortcut = scu_shortcut_for_key(&key);
    if (g_str_equal(shortcut, "BackSpace"))
        *shortcut = '\0';
    else
        take_from_others(self, action, &key);
    scu_action_set_keys(self->panel.editor, action, shortcut);
    return NULL;
}

static void reset_keys(void *panel)
{
    stop_listening(panel);
    scu_actions_reset_keys(scu_panel_editor(panel));
}

static bool shows_keys(void *panel)
{
    return ((Shortcuts *)panel)->page == PAGE_KEYS;
}

static const ScuChoice pages[] = {{N_("Keys")}, {N_("Gestures")}, {0}};

static const ScuControl controls[] = {
    {"page", SCU_CONTROL_CHOICE, .offset = offsetof(Shortcuts, page), .choices = pages,
     .changed = stop_listening},
    {"search", SCU_CONTROL_TEXT, N_("Search"), "search", .offset = offsetof(Shortcuts, search),
     .changed = stop_listening},
    {"message", SCU_CONTROL_LABEL, .offset = offsetof(Shortcuts, message), .visible = shows_keys},
    {"reset", SCU_CONTROL_BUTTON, N_("Reset All"), .changed = reset_keys, .visible = shows_keys},
    {0},
};

const ScuPanelClass scu_shortcuts_panel = {
    "shortcuts",
    N_("Keyboard Shortcuts"),
    SCU_PLACE_WINDOW,
    sizeof(Shortcuts),
    .controls = controls,
    .requests = (const ScuPanelRequest[]){{"listen", listen_for}, {"key", take_key}, {0}},
    .init = stop_listening,
    .describe = describe,
};

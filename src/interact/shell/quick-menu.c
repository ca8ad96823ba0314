#include "interact/shell/shell.h"

enum { SLOTS = 6 };
/* Nearer than this to where it opened, the pen points at nothing. */
static const double DEAD_PIXELS = 24;
/* The ring's radii, and half of an item's room, in widget pixels. It is wide because they are. */
static const ScuPoint RING = {140, 104}, ITEM = {110, 76};

static const char *const defaults[SLOTS] = {"layer-add", "mirror",    "select",
                                            "undo",      "transform", "values"};
static const char *const slot_names[SLOTS] = {"top",    "upper-right", "lower-right",
                                              "bottom", "lower-left",  "upper-left"};

static const char *action_in_slot(ScuEditor *editor, int slot)
{
    json_object *chosen = scu_settings_recall(scu_editor_settings(editor), "quick-menu");
    const char *name = scu_json_get_text(chosen, slot_names[slot]);
    const ScuAction *action = name ? scu_action_find(editor, name) : NULL;
    return action ? action->name : defaults[slot];
}

/* --- The ring --- */

typedef struct {
    ScuPanel panel;
    ScuControl controls[SLOTS + 1];
    ScuPoint start, center, radii;
    bool held;
    int aimed; /* a slot, or -1 */
} Ring;

/* Clockwise from the top. */
static ScuPoint place_of(const Ring *self, int slot)
{
    ScuPoint way = point_at_angle(2 * G_PI * slot / SLOTS - G_PI_2);
    return (ScuPoint){self->radii.x * way.x, self->radii.y * way.y};
}

static void pointer_moved(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    Ring *self = panel;
    if (!self->panel.is_open || !self->held)
        return;
    ScuPoint way = point_sub(scu_editor_pointer(self->panel.editor), self->start);
    double nearest = G_PI;
    self->aimed = -1;
    for (int slot = 0; slot < SLOTS && point_length(way) > DEAD_PIXELS; slot++) {
        double off = fabs(point_turn(way, place_of(self, slot)));
        if (off < nearest) {
            nearest = off;
            self->aimed = slot;
        }
    }
}

static void describe(void *panel, json_object *description)
{
    Ring *self = panel;
    ScuPoint places[SLOTS];
    for (int slot = 0; slot < SLOTS; slot++)
        places[slot] = place_of(self, slot);
    scu_json_add(description, "{'x': %f, 'y': %f, 'places': %p, 'held': %i, 'aimed': %d}",
                 self->center.x, self->center.y, scu_json_points(places, SLOTS), self->held,
                 self->aimed);
}

static void item_chosen(void *panel, G_GNUC_UNUSED const ScuControl *control)
{
    scu_panel_close(panel);
}

static const ScuPanelClass ring = {
    "quick-menu",
    .place = SCU_PLACE_POINTER,
    .size = sizeof(Ring),
    .events = SCU_EVENT_POINTER,
    .on_event = pointer_moved,
    .changed = item_chosen,
    .describe = describe,
};

static void open_ring(ScuEditor *editor, ScuPoint at, bool held)
{
    Ring *self = scu_panel_get(editor, &ring);
    ScuPoint middle = scu_viewport_middle(scu_editor_viewport(editor));
    self->start = at;
    /* In a narrow window, the items at its sides have half of the width each. */
    self->radii = (ScuPoint){fmin(RING.x, middle.x / 2 / sin(2 * G_PI / SLOTS)), RING.y};
    ScuPoint room = {fmin(self->radii.x + ITEM.x, middle.x), self->radii.y + ITEM.y};
    self->center = (ScuPoint){fmax(fmin(at.x, 2 * middle.x - room.x), room.x),
                              fmax(fmin(at.y, 2 * middle.y - room.y), room.y)};
    self->held = held;
    self->aimed = -1;
    for (int slot = 0; slot < SLOTS; slot++)
        self->controls[slot] =
            (ScuControl){action_in_slot(editor, slot), SCU_CONTROL_ACTION, .labeled = true};
    self->panel.controls = self->controls;
    scu_panel_set_open(&self->panel, !self->panel.is_open);
}

void scu_quick_menu_open(ScuEditor *editor)
{
    open_ring(editor, scu_editor_pointer(editor), true);
}

json_object *scu_quick_menu_request(void *panel, G_GNUC_UNUSED json_object *arguments)
{
    ScuEditor *editor = scu_panel_editor(panel);
    open_ring(editor, scu_viewport_middle(scu_editor_viewport(editor)), false);
    return NULL;
}

void scu_quick_menu_release(ScuEditor *editor)
{
    Ring *self = scu_panel_get(editor, &ring);
    self->held = false;
    scu_panel_changed(self);
    if (!self->panel.is_open || self->aimed < 0)
        return;
    scu_panel_close(self);
    scu_action_activate(editor, self->controls[self->aimed].name);
}

/* --- Choosing its actions --- */

typedef struct {
    ScuPanel panel;
    ScuControl controls[SLOTS + 2];
    int chosen[SLOTS];
    GArray *choices;
} Form;

static int compare_titles(const void *a, const void *b)
{
    return g_utf8_collate(_(((const ScuChoice *)a)->title), _(((const ScuChoice *)b)->title));
}

static void make_form(void *panel)
{
    static const char *const titles[SLOTS] = {N_("Top"),    N_("Upper Right"), N_("Lower Right"),
                                              N_("Bottom"), N_("Lower Left"),  N_("Upper Left")};
    Form *self = panel;
    self->choices = g_array_new(true, true, sizeof(ScuChoice));
    FOR_EACH_ACTION(action, self->panel.editor) {
        if (!action->released)
            g_array_append_val(self->choices, ((ScuChoice){action->title, NULL, action->name}));
    }
    g_array_sort(self->choices, compare_titles);
    const ScuChoice *choices = (const ScuChoice *)self->choices->data;
    for (int slot = 0; slot < SLOTS; slot++) {
        self->controls[slot] =
            (ScuControl){slot_names[slot], SCU_CONTROL_DROP_DOWN, titles[slot],
                         .offset = offsetof(Form, chosen) + slot * sizeof(int), .choices = choices};
        for (int i = 0; choices[i].title; i++) {
            if (g_str_equal(choices[i].value, action_in_slot(self->panel.editor, slot)))
                self->chosen[slot] = i;
        }
    }
    self->controls[SLOTS] = (ScuControl){"done", SCU_CONTROL_BUTTON, N_("Done"),
                                         .role = SCU_ROLE_ACCEPT, .changed = scu_panel_close};
    self->panel.controls = self->controls;
}

static void slot_changed(void *panel, const ScuControl *control)
{
    Form *self = panel;
    const ScuChoice *choice = &control->choices[self->chosen[control - self->controls]];
    scu_settings_keep_member(scu_editor_settings(self->panel.editor), "quick-menu", control->name,
                             json_object_new_string(choice->value));
}

static void clear_form(void *panel)
{
    g_array_unref(((Form *)panel)->choices);
}

const ScuPanelClass scu_quick_menu_form = {
    "quick-menu-form", N_("Quick Menu"),    SCU_PLACE_DIALOG,        sizeof(Form),
    .init = make_form, .clear = clear_form, .changed = slot_changed,
};

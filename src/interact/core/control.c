#include "interact/core/control.h"

#include "interact/core/actions.h"
#include "interact/core/curve.h"
#include "interact/core/slider.h"

static const char *const type_names[] = {
    "button", "button",  "toggle", "choice",   "drop-down", "slider",    "number", "text", "font",
    "swatch", "picture", "curve",  "progress", "label",     "separator", "group",  "menu"};
static const char *const role_names[] = {NULL, "accept", "cancel", "destructive"};

const ScuControl *scu_control_find(const ScuControl *controls, const char *name)
{
    for (; controls && controls->name; controls++) {
        const ScuControl *found = g_str_equal(controls->name, name)
                                      ? controls
                                      : scu_control_find(controls->members, name);
        if (found)
            return found;
    }
    return NULL;
}

/* --- Values --- */

static void *member_of(ScuPanel *panel, const ScuControl *control)
{
    return (char *)panel + control->offset;
}

static bool is_choice(const ScuControl *control)
{
    return control->type == SCU_CONTROL_CHOICE || control->type == SCU_CONTROL_DROP_DOWN;
}

static bool is_numeric(const ScuControl *control)
{
    return control->type == SCU_CONTROL_SLIDER || control->type == SCU_CONTROL_NUMBER;
}

static bool is_text(const ScuControl *control)
{
    return control->type == SCU_CONTROL_TEXT || control->type == SCU_CONTROL_FONT ||
           control->type == SCU_CONTROL_LABEL;
}

/* The row with all that is not fixed filled in. */
static ScuControl resolve(ScuPanel *panel, const ScuControl *row)
{
    ScuControl control = *row;
    if (is_numeric(row) && row->setting && !row->offset)
        scu_settings_range(row->setting, &control.min, &control.max);
    if (row->adapt)
        row->adapt(panel, &control);
    return control;
}

/* By its place or its word; -1 if it is none of them. */
static int find_choice(const ScuControl *control, json_object *value)
{
    bool by_word = json_object_is_type(value, json_type_string);
    for (int i = 0; control->choices[i].title; i++) {
        if (by_word ? g_strcmp0(control->choices[i].value, json_object_get_string(value)) == 0
                    : json_object_get_int(value) == i)
            return i;
    }
    return -1;
}

static json_object *read_preference(ScuSettings *settings, const ScuControl *control)
{
    if (control->type == SCU_CONTROL_TOGGLE)
        return json_object_new_boolean(scu_settings_flag(settings, control->setting));
    if (is_numeric(control))
        return json_object_new_double(scu_settings_number(settings, control->setting));
    g_autoptr(json_object) text =
        json_object_new_string(scu_settings_text(settings, control->setting));
    return is_choice(control) ? json_object_new_int(find_choice(control, text))
                              : g_steal_pointer(&text);
}

static json_object *describe_picture(const char *name, const ScuPictureValue *picture)
{
    g_autofree char *revision = g_strdup_printf("%jx", (uintmax_t)picture->revision);
    return scu_json_format("{'picture': {'name': %s, 'revision': %s}, 'chosen': %i}", name,
                           revision, picture->is_chosen);
}

/* New, and NULL if it has none. */
static json_object *read_value(ScuPanel *panel, const ScuControl *control)
{
    void *member = member_of(panel, control);
    if (!control->offset)
        return control->setting ? read_preference(scu_editor_settings(panel->editor), control)
                                : NULL;
    if (control->type == SCU_CONTROL_TOGGLE)
        return json_object_new_boolean(*(bool *)member);
    if (is_choice(control))
        return json_object_new_int(*(int *)member);
    if (is_numeric(control) || control->type == SCU_CONTROL_PROGRESS)
        return json_object_new_double(*(double *)member);
    if (is_text(control))
        return json_object_new_string(*(char **)member ? *(char **)member : "");
    if (control->type == SCU_CONTROL_CURVE)
        return scu_curve_editor_describe(member);
    if (control->type == SCU_CONTROL_PICTURE)
        return describe_picture(control->name, member);
    if (control->type == SCU_CONTROL_SWATCH)
        return scu_json_color(scu_editor_color_on_screen(panel->editor, *(ScuColor *)member));
    return NULL;
}

static void write_member(ScuPanel *panel, const ScuControl *control, json_object *value)
{
    void *member = member_of(panel, control);
    if (control->type == SCU_CONTROL_TOGGLE) {
        *(bool *)member = json_object_get_boolean(value);
    } else if (is_choice(control)) {
        *(int *)member = json_object_get_int(value);
    } else if (is_numeric(control)) {
        *(double *)member = json_object_get_double(value);
    } else {
        g_free(*(char **)member);
        *(char **)member = g_strdup(json_object_get_string(value));
    }
}

static json_object *number_from_input(const ScuControl *control, json_object *input, double now)
{
    json_object *member = NULL;
    double value = now;
    if (json_object_object_get_ex(input, "position", &member)) {
        value = scu_slider_value_at(control, json_object_get_double(member),
                                    scu_json_get_bool(input, "held"));
    } else if (json_object_object_get_ex(input, "steps", &member)) {
        value = scu_slider_step(control, now, json_object_get_double(member));
    } else if (json_object_is_type(input, json_type_string)) {
        /* What is on show is rounded, and must not be taken for a new value. */
        g_autofree char *shown = scu_slider_text(control, now);
        if (!g_str_equal(shown, json_object_get_string(input)))
            scu_slider_parse(control, json_object_get_string(input), &value);
    } else if (scu_json_is_number(input)) {
        value = scu_slider_clamp(control, json_object_get_double(input));
    }
    return json_object_new_double(value);
}

/* The new value that some input stands for, given the present one; NULL if it stands for none. */
static json_object *value_from_input(const ScuControl *control, json_object *input,
                                     json_object *now)
{
    if (control->type == SCU_CONTROL_TOGGLE)
        return json_object_new_boolean(input ? json_object_get_boolean(input)
                                             : !json_object_get_boolean(now));
    if (is_numeric(control))
        return number_from_input(control, input, json_object_get_double(now));
    if (is_choice(control) && find_choice(control, input) >= 0)
        return json_object_new_int(find_choice(control, input));
    bool is_string = json_object_is_type(input, json_type_string);
    return is_text(control) && is_string ? json_object_new_string(json_object_get_string(input))
                                         : NULL;
}

static void store(ScuPanel *panel, const ScuControl *control, json_object *value)
{
    if (control->offset)
        write_member(panel, control, value);
    if (!control->setting)
        return;
    const char *word =
        is_choice(control) ? control->choices[json_object_get_int(value)].value : NULL;
    scu_settings_keep(scu_editor_settings(panel->editor), control->setting,
                      word ? json_object_new_string(word) : json_object_get(value));
}

void scu_controls_recall(ScuPanel *panel, const ScuControl *controls)
{
    for (; controls && controls->name; controls++) {
        scu_controls_recall(panel, controls->members);
        json_object *kept =
            controls->offset && controls->setting
                ? scu_settings_recall(scu_editor_settings(panel->editor), controls->setting)
                : NULL;
        if (!kept)
            continue;
        ScuControl control = resolve(panel, controls);
        g_autoptr(json_object) now = read_value(panel, &control);
        g_autoptr(json_object) value = value_from_input(&control, kept, now);
        if (value)
            write_member(panel, &control, value);
    }
}

void scu_controls_clear(ScuPanel *panel, const ScuControl *controls)
{
    for (; controls && controls->name; controls++) {
        scu_controls_clear(panel, controls->members);
        if (is_text(controls) && controls->offset)
            g_clear_pointer((char **)member_of(panel, controls), g_free);
    }
}

/* --- What the painter does --- */

static void tell_changed(ScuPanel *panel, const ScuControl *control, const ScuControl *row)
{
    if (control->changed)
        control->changed(panel);
    if (panel->class->changed && !panel->is_freed)
        panel->class->changed(panel, row);
    if (panel->on_change && !panel->is_freed && control->type != SCU_CONTROL_ACTION)
        panel->on_change(panel);
}

bool scu_control_cancel_drag(ScuPanel *panel)
{
    ScuGrip grip = panel->grip;
    if (!grip.row || !is_numeric(grip.row))
        return false;
    panel->grip = (ScuGrip){grip.row, .is_cancelled = true};
    scu_panel_changed(panel);
    if (!grip.has_changed)
        return true;
    ScuControl control = resolve(panel, grip.row);
    g_autoptr(json_object) before = json_object_new_double(grip.before);
    store(panel, &control, before);
    if (!control.settled)
        tell_changed(panel, &control, grip.row);
    else if (control.changed)
        scu_editor_end_preview(panel->editor);
    return true;
}

void scu_control_abandon_drag(ScuPanel *panel)
{
    if (panel->grip.row && panel->grip.row->settled)
        scu_control_cancel_drag(panel);
    panel->grip = (ScuGrip){0};
}

static void let_go(ScuPanel *panel)
{
    ScuGrip grip = panel->grip;
    panel->grip = (ScuGrip){0};
    if (grip.has_changed && grip.row->settled)
        grip.row->settled(panel);
}

static void take_input(ScuPanel *panel, const ScuControl *row, json_object *input)
{
    ScuControl control = resolve(panel, row);
    if (panel->grip.is_cancelled || (control.enabled && !control.enabled(panel)) ||
        (control.visible && !control.visible(panel)))
        return;
    if (control.type == SCU_CONTROL_ACTION) {
        if (scu_action_activate(panel->editor, control.name))
            tell_changed(panel, &control, row);
        return;
    }
    g_autoptr(json_object) now = read_value(panel, &control);
    g_autoptr(json_object) value = value_from_input(&control, input, now);
    if (!panel->grip.row)
        panel->grip = (ScuGrip){row, json_object_get_double(now)};
    bool is_new = value && !json_object_equal(value, now);
    if (is_new)
        store(panel, &control, value);
    else if (control.type == SCU_CONTROL_CURVE)
        is_new = scu_curve_editor_take(member_of(panel, &control), input);
    if (is_new || control.type == SCU_CONTROL_BUTTON || control.type == SCU_CONTROL_SWATCH ||
        control.type == SCU_CONTROL_PICTURE) {
        panel->grip.has_changed = true;
        tell_changed(panel, &control, row);
    }
}

void scu_control_set(ScuPanel *panel, const ScuControl *row, json_object *input)
{
    scu_panel_changed(panel);
    if (panel->grip.row != row)
        let_go(panel);
    if (scu_json_get_bool(input, "cancel"))
        scu_control_cancel_drag(panel);
    else
        take_input(panel, row, input);
    if (!scu_json_get_bool(input, "held"))
        let_go(panel);
}

/* --- Descriptions --- */

static void add_text(json_object *object, const char *name, const char *text)
{
    if (text)
        json_object_object_add(object, name, json_object_new_string(text));
}

static const char *translated(const char *text)
{
    return text && *text ? _(text) : text;
}

static json_object *describe_choices(const ScuChoice *choices)
{
    json_object *list = json_object_new_array();
    for (; choices->title; choices++) {
        json_object *choice = json_object_new_object();
        add_text(choice, "title", translated(choices->title));
        add_text(choice, "icon", choices->icon);
        json_object_array_add(list, choice);
    }
    return list;
}

/* Makes the control a button or a toggle, and says whether it is enabled. */
static bool describe_action(ScuEditor *editor, ScuControl *control, json_object *description)
{
    const ScuAction *action = scu_action_find(editor, control->name);
    control->title = control->title ? control->title : action->title;
    control->icon = control->icon || control->role ? control->icon : action->icon;
    g_autofree char *keys = scu_action_key_label(editor, action);
    add_text(description, "keys", keys);
    if (!action->setting)
        json_object_object_add(description, "action", json_object_new_boolean(true));
    if (scu_action_is_toggle(action)) {
        control->type = SCU_CONTROL_TOGGLE;
        json_object_object_add(description, "value",
                               json_object_new_boolean(scu_action_is_on(editor, action)));
    }
    return scu_action_is_enabled(editor, action);
}

static json_object *describe(ScuPanel *panel, const ScuControl *row)
{
    ScuControl control = resolve(panel, row);
    json_object *description = json_object_new_object(), *value = read_value(panel, &control);
    if (value)
        json_object_object_add(description, "value", value);
    bool enabled =
        control.type != SCU_CONTROL_ACTION || describe_action(panel->editor, &control, description);
    add_text(description, "name", control.name);
    add_text(description, "type", type_names[control.type]);
    add_text(description, "title", translated(control.title));
    add_text(description, "icon", control.icon);
    add_text(description, "help", translated(control.help));
    add_text(description, "role", role_names[control.role]);
    if (control.across)
        json_object_object_add(description, "across", json_object_new_boolean(true));
    if (control.labeled)
        json_object_object_add(description, "labeled", json_object_new_boolean(true));
    if (!enabled || (control.enabled && !control.enabled(panel)))
        json_object_object_add(description, "disabled", json_object_new_boolean(true));
    if (control.visible && !control.visible(panel))
        json_object_object_add(description, "hidden", json_object_new_boolean(true));

    if (is_numeric(&control)) {
        g_autofree char *text = scu_slider_text(&control, json_object_get_double(value));
        scu_json_add(description, "{'text': %s, 'position': %f, 'origin': %f}", text,
                     scu_slider_position(&control, json_object_get_double(value)),
                     scu_slider_position(&control, 0));
    }
    if (control.choices)
        json_object_object_add(description, "choices", describe_choices(control.choices));
    if (control.members)
        json_object_object_add(description, "members",
                               scu_controls_describe(panel, control.members));
    return description;
}

json_object *scu_controls_describe(ScuPanel *panel, const ScuControl *controls)
{
    json_object *list = json_object_new_array();
    for (; controls && controls->name; controls++)
        json_object_array_add(list, describe(panel, controls));
    return list;
}

/* The kit has the edited brush meanwhile, which is how the pad comes to paint with it. The table of
 * controls is made from the brush settings' schema, for one group of them at a time. */
#include "interact/brushes/brushes.h"

#include "interact/brushes/files.h"
#include "interact/brushes/input-curve.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/core/pad.h"

#include <stdatomic.h>

enum { MOST_SETTINGS = 48, MOST_CHOICES = 32, PARTS = SCU_BRUSH_DUAL_TIP + 1 };

/* The pictures that each group offers to replace. */
static const struct {
    const char *group, *title, *choose, *remove;
} parts[PARTS] = {
    {"Tip", N_("Tip picture"), "choose-tip", "remove-tip"},
    {"Grain", N_("Grain picture"), "choose-grain", "remove-grain"},
    {"Grain", N_("Dual tip picture"), "choose-dual-tip", "remove-dual-tip"},
};

/* Part of the sample stroke's name. */
static atomic_int edits;

typedef struct {
    const char *name;
    json_object *schema;
    union {
        bool flag;
        int choice;
        double number;
    };
    bool shows_curve;
    ScuChoice choices[MOST_CHOICES];
    ScuControl row[3]; /* its own control, and the button for its curves */
} Setting;

typedef struct {
    ScuPanel panel;
    char *name, *title, *problem, *scale;
    ScuBrush *brush;
    json_object *schema, *values;
    bool is_changed, is_kept;
    int edit;
    double radius_before, stabilizer_before; /* the side bar's; the second is NAN if unset */
    ScuBrushPart part;                       /* that a picture is being chosen for */

    int group, input, count;
    ScuChoice groups[MOST_CHOICES], inputs[MOST_CHOICES];
    GStringChunk *words;
    Setting settings[MOST_SETTINGS];
    Setting *curved; /* whose curves are on show, or NULL */
    ScuInputCurve curve;
    ScuCurveEditor levels;
    ScuControl controls[7], rows[PARTS + MOST_SETTINGS + 2], part_rows[PARTS][4];
} Editor;

/* --- The brush --- */

/* Takes the brush, which is NULL after an error. */
static void adopt(Editor *self, ScuBrush *brush, const GError *error)
{
    g_free(self->problem);
    self->problem = error ? g_strdup(error->message) : NULL;
    scu_panel_changed(self);
    if (!brush)
        return;
    if (scu_brush_radius(brush) != scu_brush_radius(self->brush))
        scu_kit_set_radius(scu_panel_kit(self), scu_brush_radius(brush));
    scu_brush_unref(self->brush);
    self->brush = brush;
    self->is_changed = true;
    self->edit = ++edits;
    json_object_put(self->values);
    self->values = scu_brush_settings(brush);
    scu_kit_try_brush(scu_panel_kit(self), brush);
}

static void change(Editor *self, json_object *changes)
{
    g_autoptr(GError) error = NULL;
    ScuBrush *brush = scu_brush_with_settings(self->brush, changes, &error);
    adopt(self, brush, error);
    json_object_put(changes);
}

static void picture_chosen(void *panel, const char *path)
{
    Editor *self = panel;
    g_autoptr(GError) error = NULL;
    ScuBrush *brush = scu_brush_with_picture(self->brush, self->part, path, &error);
    adopt(self, brush, error);
}

/* --- Curves --- */

static json_object *curves_of(Editor *self, const Setting *setting)
{
    json_object *curves =
        json_object_object_get(json_object_object_get(self->values, "curves"), setting->name);
    return curves && json_object_object_length(curves) > 0 ? curves : NULL;
}

static void show_curve(void *panel)
{
    Editor *self = panel;
    const char *input = self->inputs[self->input].value;
    scu_input_curve_show(
        &self->curve, self->curved->schema,
        json_object_object_get(json_object_object_get(self->schema, "inputs"), input),
        json_object_object_get(curves_of(self, self->curved), input));
    g_free(self->scale);
    self->scale = g_strdup_printf(_("Across: %g to %g. Up and down: adds up to ±%.3g."),
                                  self->curve.least, self->curve.most, self->curve.reach);
}

static void change_curve(Editor *self, json_object *points)
{
    change(self, scu_json_format("{'curves': {%s: {%s: %p}}}", self->curved->name,
                                 self->inputs[self->input].value, points));
}

static void curve_changed(void *panel)
{
    change_curve(panel, scu_input_curve_points(&((Editor *)panel)->curve));
}

static void remove_curve(void *panel)
{
    change_curve(panel, NULL);
    show_curve(panel);
}

/* Those that the setting follows are marked. Gives the first of them, or else 0. */
static int list_inputs(Editor *self)
{
    int count = 0, first = -1;
    json_object_object_foreach(json_object_object_get(self->schema, "inputs"), name, input) {
        bool used = json_object_object_get(curves_of(self, self->curved), name) != NULL;
        g_autofree char *title =
            g_strconcat(_(scu_json_get_text(input, "title")), used ? " •" : "", NULL);
        first = used && first < 0 ? count : first;
        g_assert(count + 1 < MOST_CHOICES);
        self->inputs[count++] =
            (ScuChoice){g_string_chunk_insert_const(self->words, title), NULL, name};
    }
    return MAX(first, 0);
}

static void offer_inputs(void *panel, ScuControl *control)
{
    list_inputs(panel);
    control->choices = ((Editor *)panel)->inputs;
}

static const ScuControl input_controls[] = {
    {"input", SCU_CONTROL_DROP_DOWN, N_("Input"), .offset = offsetof(Editor, input),
     .changed = show_curve, .adapt = offer_inputs},
    {"remove-curve", SCU_CONTROL_BUTTON, N_("Remove the Curve"), "trash", .changed = remove_curve},
    {0},
};

static const ScuControl curve_controls[] = {
    {"inputs", SCU_CONTROL_GROUP, .across = true, .members = input_controls},
    {"curve", SCU_CONTROL_CURVE, N_("Curve"), .offset = offsetof(Editor, curve.editor),
     .changed = curve_changed},
    {"scale", SCU_CONTROL_LABEL, .offset = offsetof(Editor, scale)},
    {0},
};

/* --- The table --- */

static size_t offset_in(Editor *self, const void *member)
{
    return (const char *)member - (const char *)self;
}

static const char *name_with(Editor *self, const char *name, const char *suffix)
{
    g_autofree char *joined = g_strconcat(name, suffix, NULL);
    return g_string_chunk_insert_const(self->words, joined);
}

static void make_choice(Setting *setting, ScuControl *control, json_object *value)
{
    json_object *words = json_object_object_get(setting->schema, "enum");
    json_object *titles = json_object_object_get(setting->schema, "enum_titles");
    g_assert(scu_json_length(words) < MOST_CHOICES);
    for (int i = 0; i < scu_json_length(words); i++) {
        json_object *word = json_object_array_get_idx(words, i);
        setting->choices[i] =
            (ScuChoice){json_object_get_string(json_object_array_get_idx(titles, i)), NULL,
                        json_object_get_string(word)};
        if (json_object_equal(word, value))
            setting->choice = i;
    }
    control->type = SCU_CONTROL_DROP_DOWN;
    control->choices = setting->choices;
}

static ScuControl make_row(Editor *self, Setting *setting)
{
    json_object *value = json_object_object_get(self->values, setting->name);
    const char *type = scu_json_get_text(setting->schema, "type");
    ScuControl *control = &setting->row[0];
    *control = (ScuControl){setting->name,
                            SCU_CONTROL_SLIDER,
                            scu_json_get_text(setting->schema, "title"),
                            .help = scu_json_get_text(setting->schema, "description"),
                            .offset = offset_in(self, &setting->number),
                            .min = scu_json_get_number(setting->schema, "minimum"),
                            .max = scu_json_get_number(setting->schema, "maximum")};
    double levels[SCU_CURVE_LEVELS];
    if (json_object_object_get(setting->schema, "enum")) {
        make_choice(setting, control, value);
    } else if (g_strcmp0(type, "boolean") == 0) {
        control->type = SCU_CONTROL_TOGGLE;
        setting->flag = json_object_get_boolean(value);
    } else if (scu_json_read_numbers(value, levels, SCU_CURVE_LEVELS)) {
        control->type = SCU_CONTROL_CURVE;
        control->offset = offsetof(Editor, levels);
        scu_curve_editor_set_levels(&self->levels, levels);
    } else {
        bool is_share = control->max == 1 && control->min >= -1;
        control->unit = g_strcmp0(type, "integer") == 0 ? SCU_UNIT_COUNT
                        : is_share                      ? SCU_UNIT_PERCENT
                                                        : SCU_UNIT_NONE;
        control->scale =
            control->min >= 0 && control->max >= 16 ? SCU_SCALE_CUBIC : SCU_SCALE_LINEAR;
        setting->number = json_object_get_double(value);
    }
    if (!scu_json_get_bool(setting->schema, "curves"))
        return *control;
    setting->shows_curve = setting == self->curved;
    setting->row[1] =
        (ScuControl){name_with(self, setting->name, "/curves"), SCU_CONTROL_TOGGLE,
                     N_("Let the Pen Vary It"), curves_of(self, setting) ? "pen" : "curves",
                     .offset = offset_in(self, &setting->shows_curve)};
    return (ScuControl){name_with(self, setting->name, "/row"), SCU_CONTROL_GROUP, .across = true,
                        .members = setting->row};
}

static void make_rows(Editor *self)
{
    ScuControl *row = self->rows;
    for (int part = 0; part < PARTS; part++) {
        if (!g_str_equal(parts[part].group, self->groups[self->group].title))
            continue;
        ScuControl *members = self->part_rows[part];
        members[0] = (ScuControl){"part", SCU_CONTROL_LABEL, parts[part].title};
        members[1] = (ScuControl){parts[part].choose, SCU_CONTROL_BUTTON, N_("Choose…")};
        members[2] = (ScuControl){parts[part].remove, SCU_CONTROL_BUTTON, N_("Remove"), "trash"};
        *row++ =
            (ScuControl){parts[part].title, SCU_CONTROL_GROUP, .across = true, .members = members};
    }
    for (Setting *setting = self->settings; setting < self->settings + self->count; setting++) {
        *row++ = make_row(self, setting);
        if (setting == self->curved)
            *row++ = (ScuControl){"curves", SCU_CONTROL_GROUP, .members = curve_controls};
    }
    *row = (ScuControl){0};
}

static void show_group(void *panel)
{
    Editor *self = panel;
    self->count = 0;
    self->curved = NULL;
    json_object_object_foreach(json_object_object_get(self->schema, "settings"), name, schema) {
        g_assert(self->count < MOST_SETTINGS);
        if (g_str_equal(scu_json_get_text(schema, "group"), self->groups[self->group].title))
            self->settings[self->count++] = (Setting){name, schema};
    }
    make_rows(self);
}

static json_object *value_of(Editor *self, const Setting *setting)
{
    const ScuControl *control = &setting->row[0];
    double levels[SCU_CURVE_LEVELS];
    switch (control->type) {
    case SCU_CONTROL_DROP_DOWN:
        return json_object_new_string(setting->choices[setting->choice].value);
    case SCU_CONTROL_TOGGLE:
        return json_object_new_boolean(setting->flag);
    case SCU_CONTROL_CURVE:
        scu_curve_editor_get_levels(&self->levels, levels);
        return scu_json_numbers(levels, SCU_CURVE_LEVELS);
    default:
        return control->unit == SCU_UNIT_COUNT ? json_object_new_int((int)setting->number)
                                               : json_object_new_double(setting->number);
    }
}

static void row_changed(void *panel, const ScuControl *control)
{
    Editor *self = panel;
    const char *name = control->name; /* the row may be made anew */
    for (int part = 0; part < PARTS; part++) {
        if (name != parts[part].choose && name != parts[part].remove)
            continue;
        self->part = part;
        if (name == parts[part].remove)
            picture_chosen(self, NULL);
        else
            scu_ask_for_pictures(self->panel.editor, SCU_FILE_TO_OPEN, _(parts[part].title),
                                 picture_chosen, self);
    }
    for (Setting *setting = self->settings; setting < self->settings + self->count; setting++) {
        if (name == setting->name)
            change(self, scu_json_format("{%s: %p}", name, value_of(self, setting)));
        if (name != setting->row[1].name)
            continue;
        self->curved = setting->shows_curve ? setting : NULL;
        make_rows(self);
        if (self->curved) {
            self->input = list_inputs(self);
            show_curve(self);
        }
    }
}

/* --- The dialog --- */

static void offer_groups(void *panel, ScuControl *control)
{
    control->choices = ((Editor *)panel)->groups;
}

static void clear_pad(void *panel)
{
    if (((ScuPanel *)panel)->pad)
        scu_pad_clear(((ScuPanel *)panel)->pad);
}

static void keep(void *panel)
{
    Editor *self = panel;
    self->is_kept = self->is_changed && scu_save_brush(self->panel.editor, self->name, self->brush);
    if (self->is_kept || !self->is_changed)
        scu_panel_close(self);
}

static void closed(void *panel)
{
    Editor *self = panel;
    if (self->is_kept || !scu_kit_choose_brush(scu_panel_kit(self), self->name, NULL))
        return;
    scu_kit_set_stabilizer(scu_panel_kit(self), self->stabilizer_before);
    if (self->is_changed)
        scu_kit_set_radius(scu_panel_kit(self), self->radius_before);
}

/* The side bar's stabiliser would hide a change of the brush's own, so it becomes the brush's. */
static void take_in_stabilizer(Editor *self)
{
    self->stabilizer_before = scu_kit_set_stabilizer(scu_panel_kit(self), NAN);
    if (!isnan(self->stabilizer_before))
        change(self, scu_json_format("{'smoothing': %f}", self->stabilizer_before));
    self->is_changed = false;
}

static void init(void *panel)
{
    Editor *self = panel;
    ScuBrushMode mode = scu_kit_mode(scu_panel_kit(self));
    self->name = g_strdup(scu_brush_in_hand(self->panel.editor));
    self->title = scu_library_title(self->name);
    self->brush = scu_brush_ref(scu_kit_brush(scu_panel_kit(self), mode));
    self->radius_before = scu_kit_radius(scu_panel_kit(self), mode);
    self->schema = scu_brush_settings_describe();
    self->values = scu_brush_settings(self->brush);
    self->words = g_string_chunk_new(0);
    self->edit = ++edits;
    take_in_stabilizer(self);
    int count = 0;
    json_object_object_foreach(json_object_object_get(self->schema, "settings"), name, schema) {
        const char *group = scu_json_get_text(schema, "group");
        if (name && (count == 0 || !g_str_equal(group, self->groups[count - 1].title)))
            self->groups[count++] = (ScuChoice){group, NULL, group};
    }
    show_group(self);

    const ScuControl controls[] = {
        {"group", SCU_CONTROL_CHOICE, .offset = offsetof(Editor, group), .changed = show_group,
         .adapt = offer_groups},
        {"settings", SCU_CONTROL_GROUP, .members = self->rows},
        {"problem", SCU_CONTROL_LABEL, .offset = offsetof(Editor, problem)},
        {"clear", SCU_CONTROL_BUTTON, N_("Clear"), .changed = clear_pad},
        {"cancel", SCU_CONTROL_BUTTON, N_("Cancel"), .role = SCU_ROLE_CANCEL,
         .changed = scu_panel_close},
        {"done", SCU_CONTROL_BUTTON, N_("Done"), .role = SCU_ROLE_ACCEPT, .changed = keep},
    };
    self->panel.controls = memcpy(self->controls, controls, sizeof controls);
}

static void describe(void *panel, json_object *description)
{
    Editor *self = panel;
    scu_json_add(description, "{'title': %s, 'sample': %d}", self->title, self->edit);
}

static ScuThumbnail thumbnail(void *panel, G_GNUC_UNUSED json_object *picture)
{
    return scu_brush_thumbnail(scu_brush_ref(((Editor *)panel)->brush), NULL);
}

static void clear(void *panel)
{
    Editor *self = panel;
    g_free(self->name);
    g_free(self->title);
    g_free(self->scale);
    scu_brush_unref(self->brush);
    json_object_put(self->schema);
    json_object_put(self->values);
    g_string_chunk_free(self->words);
}

const ScuPanelClass scu_brush_editor = {
    "brush-editor",       NULL,
    SCU_PLACE_DIALOG,     sizeof(Editor),
    .init = init,         .clear = clear,
    .closed = closed,     .changed = row_changed,
    .describe = describe, .thumbnail = thumbnail,
};

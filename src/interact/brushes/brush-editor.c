/* The kit has the edited brush meanwhile, which is how the pad comes to paint with it. The table of
 * controls is made from the brush settings' schema, for one group of them at a time. */
#include "interact/brushes/brushes.h"

#include "interact/brushes/files.h"
#include "interact/brushes/input-curve.h"
#include "interact/brushes/picture-rows.h"
#include "interact/brushes/relevance.h"
#include "interact/brushes/setting-row.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/core/pad.h"

#include <stdatomic.h>

enum { MOST_SETTINGS = 64, MOST_CHOICES = 32, MOST_HEADINGS_AND_PICTURES = 16 };

/* Part of the names of its pictures. */
static atomic_int edits;

typedef struct {
    ScuPanel panel;
    char *name, *title, *problem, *scale;
    ScuBrush *brush;
    json_object *schema, *values;
    bool is_changed, is_kept, had_extra_flow;
    int edit;
    double radius_before, stabilizer_before; /* the side bar's: 0 and NAN if unset */
    ScuBrushPart part;                       /* that a picture is being chosen for */

    int group, input, count;
    ScuChoice groups[MOST_CHOICES], inputs[MOST_CHOICES];
    GStringChunk *words;
    ScuSettingRow settings[MOST_SETTINGS];
    ScuSettingRow *curved; /* whose curves are on show, or NULL */
    ScuInputCurve curve;
    ScuPictureRows pictures;
    ScuControl controls[8], rows[MOST_SETTINGS + MOST_HEADINGS_AND_PICTURES];
} Editor;

static void make_rows(Editor *self);

/* --- The brush --- */

/* Takes the brush, which is NULL after an error. */
static void adopt(Editor *self, ScuBrush *brush, const GError *error)
{
    g_free(self->problem);
    self->problem = error ? g_strdup(error->message) : NULL;
    scu_panel_changed(self);
    if (!brush)
        return;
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
    make_rows(self);
}

/* --- Curves --- */

static json_object *curves_of(Editor *self, const ScuSettingRow *setting)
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

static const char *name_with(Editor *self, const char *name, const char *suffix)
{
    g_autofree char *joined = g_strconcat(name, suffix, NULL);
    return g_string_chunk_insert_const(self->words, joined);
}

static bool never(G_GNUC_UNUSED void *panel)
{
    return false;
}

static ScuControl make_row(Editor *self, ScuSettingRow *setting)
{
    size_t offset = (char *)setting - (char *)self;
    ScuControl *control = &setting->row[0];
    scu_setting_row_show(setting, offset, json_object_object_get(self->values, setting->name),
                         self->brush, scu_panel_kit(self), self->had_extra_flow);
    if (!scu_setting_matters(self->brush, setting->name))
        control->enabled = never;
    if (!scu_json_get_bool(setting->schema, "curves"))
        return *control;
    setting->shows_curve = setting == self->curved;
    setting->row[1] =
        (ScuControl){name_with(self, setting->name, "/curves"), SCU_CONTROL_TOGGLE,
                     N_("Let the Pen Vary It"), curves_of(self, setting) ? "pen" : "curves",
                     .offset = offset + offsetof(ScuSettingRow, shows_curve)};
    return (ScuControl){name_with(self, setting->name, "/row"), SCU_CONTROL_GROUP, .across = true,
                        .members = setting->row};
}

/* Those that come before a group's first setting, or under a section's heading. */
static ScuControl *add_pictures(Editor *self, const char *title, ScuControl *row)
{
    for (ScuBrushPart part = 0; (int)part < SCU_BRUSH_PARTS; part++) {
        if (g_str_equal(title, scu_brush_part_title(part)))
            return scu_picture_rows_chooser(&self->pictures, offsetof(Editor, pictures), part, row);
    }
    return row;
}

static void make_rows(Editor *self)
{
    ScuControl *row = add_pictures(self, self->groups[self->group].title, self->rows);
    const char *section = NULL;
    for (ScuSettingRow *setting = self->settings; setting < self->settings + self->count;
         setting++) {
        const char *own_section = scu_json_get_text(setting->schema, "section");
        if (own_section && g_strcmp0(own_section, section) != 0) {
            section = own_section;
            *row++ = (ScuControl){name_with(self, section, "/heading"), SCU_CONTROL_GROUP, section};
            row = add_pictures(self, section, row);
        }
        /* What would do nothing for this brush is dimmed, or on the first page, hidden. */
        *row = make_row(self, setting);
        if (self->group == 0 && setting->row[0].enabled)
            row->visible = never;
        row++;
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
            self->settings[self->count++] = (ScuSettingRow){name, schema};
    }
    make_rows(self);
}

/* One setting may decide whether others matter. A curve in the hand must stay as it is. */
static void change_setting(Editor *self, const ScuSettingRow *setting)
{
    change(self, scu_json_format("{%s: %p}", setting->name, scu_setting_row_value(setting)));
    if (g_str_equal(setting->name, "radius"))
        scu_kit_set_radius(scu_panel_kit(self), 0);
    if (setting->row[0].type != SCU_CONTROL_CURVE)
        make_rows(self);
}

static void turn_to_group(Editor *self, const char *title)
{
    for (int group = 0; self->groups[group].title; group++) {
        if (g_str_equal(self->groups[group].title, title))
            self->group = group;
    }
    show_group(self);
}

static void picture_pressed(Editor *self, ScuPictureControl pressed)
{
    self->part = pressed.part;
    if (pressed.kind == SCU_STOCK_PICTURE) {
        adopt(self, scu_brush_with_stock_picture(self->brush, pressed.part, pressed.stock), NULL);
        make_rows(self);
    } else if (pressed.kind == SCU_REMOVE) {
        picture_chosen(self, NULL);
    } else if (pressed.kind == SCU_OWN_PICTURE && pressed.part != SCU_BRUSH_DUAL_TIP) {
        turn_to_group(self, scu_brush_part_title(pressed.part));
    } else {
        scu_ask_for_pictures(self->panel.editor, SCU_FILE_TO_OPEN,
                             _(scu_brush_part_title(pressed.part)), picture_chosen, self);
    }
}

static void row_changed(void *panel, const ScuControl *control)
{
    Editor *self = panel;
    const char *name = control->name; /* the row may be made anew */
    if (scu_picture_control(name).kind != SCU_NO_PICTURE) {
        picture_pressed(self, scu_picture_control(name));
        return;
    }
    for (ScuSettingRow *setting = self->settings; setting < self->settings + self->count;
         setting++) {
        if (name == setting->name)
            change_setting(self, setting);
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
    if (self->radius_before == scu_brush_radius_at(self->brush, scu_kit_dpi(scu_panel_kit(self))))
        self->radius_before = 0;
    self->schema = scu_brush_settings_describe();
    self->values = scu_brush_settings(self->brush);
    self->had_extra_flow = scu_json_get_number(self->values, "opaque") > 1;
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
        scu_picture_rows_summary(&self->pictures, offsetof(Editor, pictures)),
        {"settings", SCU_CONTROL_GROUP, .members = self->rows},
        {"problem", SCU_CONTROL_LABEL, .offset = offsetof(Editor, problem)},
        {"clear", SCU_CONTROL_BUTTON, N_("Clear"), .changed = scu_panel_clear_pad},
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

static void refresh(void *panel)
{
    Editor *self = panel;
    for (int part = 0; part < SCU_BRUSH_PARTS; part++)
        self->pictures.own[part].revision = self->edit;
}

static ScuThumbnail thumbnail(void *panel, json_object *picture)
{
    Editor *self = panel;
    ScuPictureControl shown = scu_picture_control(scu_json_get_text(picture, "name"));
    const ScuDocument *document = scu_editor_document(self->panel.editor);
    if (shown.kind == SCU_STOCK_PICTURE)
        return scu_brush_part_thumbnail(NULL, shown.part, shown.stock);
    if (shown.kind != SCU_OWN_PICTURE)
        return scu_brush_thumbnail(scu_brush_ref(self->brush), NULL);
    if (shown.part == SCU_BRUSH_GRAIN && scu_json_get_bool(self->values, "paper") && document)
        return scu_paper_thumbnail(document);
    return scu_brush_part_thumbnail(scu_brush_ref(self->brush), shown.part, 0);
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
    .refresh = refresh,
};

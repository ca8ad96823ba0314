#include "interact/core/messages.h"
#include "interact/files/forms.h"
#include "interact/files/paintings.h"
#include "interact/gallery/canvas-size.h"
#include "interact/gallery/gallery.h"

typedef struct {
    ScuPanel panel;
    ScuCanvasSize size;
    int unit; /* as the control has it; the size follows */
    int profile;
    int paper;
    bool transparent;
    char *summary;
} Form;

static const ScuChoice profiles[] = {
    {N_("sRGB"), .value = "srgb"}, {N_("Display P3"), .value = "display-p3"}, {0}};

static const ScuChoice papers[] = {{N_("Cold Press"), .value = "cold-press"},
                                   {N_("Smooth"), .value = "smooth"},
                                   {N_("Rough"), .value = "rough"},
                                   {N_("Canvas"), .value = "canvas"},
                                   {0}};

static ScuSettings *settings_of(Form *self)
{
    return scu_editor_settings(self->panel.editor);
}

static json_object *arguments_of(const Form *self)
{
    json_object *arguments = scu_canvas_size_to_json(self->size);
    scu_json_add(arguments, "{'profile': %s, 'background': %s}", profiles[self->profile].value,
                 self->transparent ? NULL : "#ffffff");
    scu_json_add(arguments, "{'paper': %s}", papers[self->paper].value);
    return arguments;
}

static void init(void *form)
{
    Form *self = form;
    self->size = scu_canvas_presets[0].size;
    scu_canvas_size_from_json(scu_settings_recall(settings_of(self), "new-canvas"), &self->size);
}

static bool is_valid(void *form)
{
    return scu_canvas_size_is_valid(((Form *)form)->size);
}

static void refresh(void *form)
{
    Form *self = form;
    self->unit = self->size.unit;
    g_autofree char *pixels = scu_canvas_size_text(scu_canvas_size_with_bleed(self->size));
    g_autofree char *metric = scu_canvas_size_text(scu_canvas_size_in(self->size, SCU_CENTIMETRES));
    g_autofree char *inches = scu_canvas_size_text(scu_canvas_size_in(self->size, SCU_INCHES));
    g_free(self->summary);
    self->summary = is_valid(self) ? g_strdup_printf("%s\n%s, %s", pixels, metric, inches)
                                   : g_strdup_printf(_("%s\nA side can have from 1 to %d pixels, "
                                                       "and must be longer than its safe margins."),
                                                     pixels, SCU_MAX_SIDE);
}

static void change_unit(void *form)
{
    Form *self = form;
    self->size = scu_canvas_size_in(self->size, self->unit);
}

static void adapt_side(void *form, ScuControl *control)
{
    bool in_pixels = ((Form *)form)->size.unit == SCU_PIXELS;
    control->unit = in_pixels ? SCU_UNIT_COUNT : SCU_UNIT_NONE;
    control->min = in_pixels ? 1 : 0.01;
    control->max = SCU_MAX_SIDE;
}

static void swap_sides(void *form)
{
    ScuCanvasSize *size = &((Form *)form)->size;
    double width = size->width;
    size->width = size->height;
    size->height = width;
}

static bool is_for_print(void *form)
{
    const ScuCanvasSize *size = &((Form *)form)->size;
    return size->unit != SCU_PIXELS || size->bleed > 0 || size->safe > 0;
}

static void create(void *form)
{
    Form *self = form;
    json_object *command = arguments_of(self);
    scu_json_add(command, "{'op': 'new'}");
    scu_settings_keep(settings_of(self), "new-canvas", scu_canvas_size_to_json(self->size));
    scu_panel_close(self);
    scu_new_painting(self->panel.editor, command);
}

/* --- Presets. The painter's own are kept by name, each as the arguments of `new`. --- */

static json_object *own_presets(Form *self)
{
    json_object *own = scu_settings_recall(settings_of(self), "canvas-presets");
    return json_object_is_type(own, json_type_object) ? own : NULL;
}

/* Takes the id. The painter's own have their names for one. */
static void describe_preset(const Form *self, json_object *description, json_object *id,
                            const char *title, ScuCanvasSize size)
{
    json_object *list = json_object_object_get(description, "presets");
    const ScuCanvasSize *now = &self->size;
    if (scu_json_get_int(description, "chosen") < 0 && size.unit == now->unit &&
        size.width == now->width && size.height == now->height && size.dpi == now->dpi &&
        size.bleed == now->bleed && size.safe == now->safe)
        scu_json_add(description, "{'chosen': %d}", scu_json_length(list));
    bool is_own = json_object_is_type(id, json_type_string);
    g_autofree char *text = scu_canvas_size_text(size), *valid = g_utf8_make_valid(title, -1);
    json_object_array_add(
        list, scu_json_format("{'id': %p, 'own': %i, 'title': %s, 'size': %s, 'aspect': %f}", id,
                              is_own, valid, text, size.width / size.height));
}

static void describe(void *form, json_object *description)
{
    scu_json_add(description, "{'presets': [], 'chosen': -1}");
    json_object *own = own_presets(form);
    if (own) {
        json_object_object_foreach(own, name, arguments) {
            ScuCanvasSize size;
            if (scu_canvas_size_from_json(arguments, &size))
                describe_preset(form, description, json_object_new_string(name), name, size);
        }
    }
    for (int i = 0; scu_canvas_presets[i].title; i++)
        describe_preset(form, description, json_object_new_int(i), _(scu_canvas_presets[i].title),
                        scu_canvas_presets[i].size);
}

static void take_own_preset(Form *self, json_object *arguments)
{
    if (!scu_canvas_size_from_json(arguments, &self->size))
        return;
    self->profile = g_strcmp0(scu_json_get_text(arguments, "profile"), profiles[1].value) == 0;
    self->paper = 0;
    for (int i = 0; papers[i].title; i++) {
        if (g_strcmp0(scu_json_get_text(arguments, "paper"), papers[i].value) == 0)
            self->paper = i;
    }
    self->transparent = !scu_json_get_text(arguments, "background");
}

static json_object *choose_preset(void *form, json_object *id)
{
    Form *self = form;
    if (json_object_is_type(id, json_type_string)) {
        take_own_preset(self,
                        json_object_object_get(own_presets(self), json_object_get_string(id)));
    } else {
        for (int i = 0; scu_canvas_presets[i].title; i++) {
            if (i == json_object_get_int(id))
                self->size = scu_canvas_presets[i].size;
        }
    }
    scu_panel_changed(self);
    return NULL;
}

static json_object *remove_preset(void *form, json_object *id)
{
    if (json_object_is_type(id, json_type_string))
        scu_settings_keep_member(settings_of(form), "canvas-presets", json_object_get_string(id),
                                 NULL);
    return NULL;
}

static void save_preset(void *form, const char *name)
{
    scu_settings_keep_member(settings_of(form), "canvas-presets", name, arguments_of(form));
}

static void ask_for_name(void *form)
{
    Form *self = form;
    g_autofree char *size = scu_canvas_size_text(self->size);
    g_autofree char *name = g_strdup_printf(_("%s at %d dpi"), size, (int)self->size.dpi);
    scu_ask(self->panel.editor,
            &(ScuQuestion){_("Save as a Preset"), .name = name, .answer = save_preset, self});
}

#define AT(member) .offset = offsetof(Form, member)

static const ScuControl fields[] = {
    {"unit", SCU_CONTROL_CHOICE, N_("Unit"), AT(unit), .choices = scu_size_units,
     .changed = change_unit},
    {"width", SCU_CONTROL_NUMBER, N_("Width"), AT(size.width), .adapt = adapt_side},
    {"height", SCU_CONTROL_NUMBER, N_("Height"), AT(size.height), .adapt = adapt_side},
    {"dpi", SCU_CONTROL_NUMBER, N_("Pixels an Inch"), AT(size.dpi), .min = 1, .max = SCU_MOST_DPI,
     SCU_UNIT_COUNT},
    {"bleed", SCU_CONTROL_NUMBER, N_("Bleed"), AT(size.bleed), .max = SCU_MAX_SIDE,
     .help = N_("A margin that is added around the page, and cut off after printing."),
     .visible = is_for_print},
    {"safe", SCU_CONTROL_NUMBER, N_("Safe Margin"), AT(size.safe), .max = SCU_MAX_SIDE,
     .help = N_("How far lettering stays inside the cut."), .visible = is_for_print},
    {"paper", SCU_CONTROL_DROP_DOWN, N_("Paper"), AT(paper), "new-canvas-paper", .choices = papers},
    {"profile", SCU_CONTROL_DROP_DOWN, N_("Colour Profile"), AT(profile), .choices = profiles},
    {"transparent", SCU_CONTROL_TOGGLE, N_("Transparent Background"), AT(transparent)},
    {0},
};

static const ScuControl controls[] = {
    {"fields", SCU_CONTROL_GROUP, .members = fields},
    {"summary", SCU_CONTROL_LABEL, AT(summary)},
    {"swap", SCU_CONTROL_BUTTON, N_("Swap Sides"), "swap", .labeled = true, .changed = swap_sides},
    {"save-preset", SCU_CONTROL_BUTTON, N_("Save as a Preset…"), "star", .labeled = true,
     .changed = ask_for_name, .enabled = is_valid},
    SCU_FORM_CANCEL_BUTTON,
    {"create", SCU_CONTROL_BUTTON, N_("Create"), .role = SCU_ROLE_ACCEPT, .changed = create,
     .enabled = is_valid},
    {0},
};

static const ScuPanelRequest requests[] = {
    {"choose-preset", choose_preset}, {"remove-preset", remove_preset}, {0}};

const ScuPanelClass scu_new_canvas_form = {
    "new-canvas", N_("New Canvas"),     SCU_PLACE_DIALOG,
    sizeof(Form), .controls = controls, .requests = requests,
    .init = init, .refresh = refresh,   .describe = describe,
};

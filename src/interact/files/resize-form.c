#include "interact/core/messages.h"
#include "interact/files/forms.h"

#include <scumble/formats.h>

enum { PROFILE_AS_IT_IS, PROFILE_FROM_FILE = 3, PROFILE_COUNT };

typedef struct {
    ScuPanel panel;
    double width, height, dpi, first_dpi;
    bool keeps_shape, converts;
    int filter, profile;
    char *present_profile;
    ScuChoice profiles[PROFILE_COUNT + 1];
} Form;

static const ScuChoice filters[] = {{N_("Bicubic"), .value = "bicubic"},
                                    {N_("Lanczos"), .value = "lanczos"},
                                    {N_("Nearest"), .value = "nearest"},
                                    {0}};

void scu_ask_for_profile(ScuEditor *editor, const char *title, ScuAnswerFunc answer)
{
    scu_ask_for_file(editor,
                     &(ScuFileQuestion){SCU_FILE_TO_OPEN, title, NULL, _("ICC profiles"),
                                        (const char *[]){"icc", "icm", NULL}, answer, editor});
}

static void convert_to_file(void *editor, const char *path)
{
    scu_editor_run(editor, "{'op': 'profile.convert', 'path': %s}", path);
}

static void assign_file(void *editor, const char *path)
{
    scu_editor_run(editor, "{'op': 'profile.assign', 'path': %s}", path);
}

static void apply(void *form)
{
    Form *self = form;
    ScuEditor *editor = self->panel.editor;
    const ScuCanvas *canvas = scu_editor_canvas(editor);
    scu_panel_close(self);
    if (self->width != canvas->width || self->height != canvas->height)
        scu_editor_run(editor, "{'op': 'canvas.resample', 'width': %d, 'height': %d, 'filter': %s}",
                       (int)self->width, (int)self->height, filters[self->filter].value);
    if (self->dpi != self->first_dpi)
        scu_editor_run(editor, "{'op': 'canvas.dpi', 'dpi': %d}", (int)self->dpi);
    if (self->profile == PROFILE_FROM_FILE)
        scu_ask_for_profile(editor, _("Colour Profile"),
                            self->converts ? convert_to_file : assign_file);
    else if (self->profile != PROFILE_AS_IT_IS)
        scu_editor_run(editor, "{'op': %s, 'profile': %s}",
                       self->converts ? "profile.convert" : "profile.assign",
                       self->profiles[self->profile].value);
}

static double side_in_proportion(double other, int old_other, int old_side)
{
    return fmin(fmax(round(other * old_side / old_other), 1), SCU_MAX_SIDE);
}

static void follow_width(void *form)
{
    Form *self = form;
    const ScuCanvas *canvas = scu_editor_canvas(self->panel.editor);
    if (self->keeps_shape)
        self->height = side_in_proportion(self->width, canvas->width, canvas->height);
}

static void follow_height(void *form)
{
    Form *self = form;
    const ScuCanvas *canvas = scu_editor_canvas(self->panel.editor);
    if (self->keeps_shape)
        self->width = side_in_proportion(self->height, canvas->height, canvas->width);
}

static bool changes_profile(void *form)
{
    return ((Form *)form)->profile != PROFILE_AS_IT_IS;
}

static void list_profiles(void *form, ScuControl *control)
{
    control->choices = ((Form *)form)->profiles;
}

static void init(void *form)
{
    enum { LONGEST_NAME = 24 };
    Form *self = form;
    const ScuCanvas *canvas = scu_editor_canvas(self->panel.editor);
    self->width = canvas->width;
    self->height = canvas->height;
    self->dpi = self->first_dpi = fmin(fmax(round(canvas->dpi), 1), SCU_MOST_DPI);
    self->keeps_shape = self->converts = true;
    g_autofree char *name = scu_profile_describe(canvas->profile);
    g_autofree char *as_it_is = g_strdup_printf(_("As it is: %.*s"), LONGEST_NAME, name);
    self->present_profile = g_utf8_make_valid(as_it_is, -1);
    const ScuChoice profiles[] = {{self->present_profile},
                                  {N_("sRGB"), .value = "srgb"},
                                  {N_("Display P3"), .value = "display-p3"},
                                  {N_("From a File…")}};
    memcpy(self->profiles, profiles, sizeof profiles);
}

static void clear(void *form)
{
    g_free(((Form *)form)->present_profile);
}

#define AT(member) .offset = offsetof(Form, member)
#define SIDE .min = 1, .max = SCU_MAX_SIDE, SCU_UNIT_WHOLE_PIXELS

static const ScuControl controls[] = {
    {"width", SCU_CONTROL_NUMBER, N_("Width"), AT(width), SIDE, .changed = follow_width},
    {"height", SCU_CONTROL_NUMBER, N_("Height"), AT(height), SIDE, .changed = follow_height},
    {"keep-shape", SCU_CONTROL_TOGGLE, N_("Keep the Shape"), AT(keeps_shape),
     .changed = follow_width},
    {"filter", SCU_CONTROL_DROP_DOWN, N_("Resampling"), AT(filter), .choices = filters},
    {"dpi", SCU_CONTROL_NUMBER, N_("Pixels an Inch"), AT(dpi), .min = 1, .max = SCU_MOST_DPI,
     SCU_UNIT_COUNT},
    {"profile", SCU_CONTROL_DROP_DOWN, N_("Colour Profile"), AT(profile), .adapt = list_profiles},
    {"convert", SCU_CONTROL_TOGGLE, N_("Keep the Colours Looking the Same"), AT(converts),
     .visible = changes_profile},
    SCU_FORM_CANCEL_BUTTON,
    {"apply", SCU_CONTROL_BUTTON, N_("Change"), .role = SCU_ROLE_ACCEPT, .changed = apply},
    {0},
};

const ScuPanelClass scu_resize_form = {
    "resize",       N_("Size and Profile"),     SCU_PLACE_DIALOG,
    sizeof(Form),   .controls = controls,       .init = init,
    .clear = clear, .events = SCU_EVENT_OPENED, .on_event = scu_close_form,
};

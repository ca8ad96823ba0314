#include "interact/preferences/preferences.h"

#include "interact/core/curve.h"
#include "interact/core/pad.h"
#include "interact/files/forms.h"
#include "interact/files/saving.h"
#include "interact/preferences/pen-report.h"

enum { SCREEN_FILE = 2 };

typedef struct {
    ScuPanel panel;
    ScuCurveEditor curve;
    ScuPenReport pen;
    double pressure;
    char *report;
    int screen;
    char *screen_file; /* its name, if the profile is from one */
    ScuChoice screens[SCREEN_FILE + 3];
} Preferences;

/* --- The pen --- */

static void curve_changed(void *panel)
{
    Preferences *self = panel;
    double levels[SCU_CURVE_LEVELS];
    scu_curve_editor_get_levels(&self->curve, levels);
    scu_kit_set_pressure_curve(scu_panel_kit(self), levels);
}

static void straighten(void *panel)
{
    scu_curve_editor_set_levels(&((Preferences *)panel)->curve, SCU_STROKE_DEFAULTS.pressure_curve);
    curve_changed(panel);
}

static json_object *report_on_pen(void *panel, json_object *event)
{
    Preferences *self = panel;
    ScuInput input = {
        .phase = scu_json_get_int(event, "phase"),
        .device = CLAMP(scu_json_get_int(event, "device"), SCU_MOUSE, SCU_FINGER),
        .time = scu_json_get_number(event, "time"),
        .pressure = scu_json_get_number(event, "pressure"),
        .tilt_x = scu_json_get_number(event, "tiltX"),
        .tilt_y = scu_json_get_number(event, "tiltY"),
        .held = scu_json_get_int(event, "held"),
    };
    g_free(self->report);
    self->report = scu_pen_report_take(&self->pen, &input);
    self->pressure = input.pressure;
    scu_panel_changed(self);
    return NULL;
}

/* --- The screen --- */

static void refresh(void *panel)
{
    Preferences *self = panel;
    const char *choice =
        scu_settings_text(scu_editor_settings(self->panel.editor), "screen-profile");
    g_free(self->screen_file);
    self->screen_file = g_path_is_absolute(choice) ? g_filename_display_basename(choice) : NULL;
    ScuChoice *next = self->screens;
    *next++ = (ScuChoice){N_("sRGB"), .value = "srgb"};
    *next++ = (ScuChoice){N_("Display P3"), .value = "display-p3"};
    if (self->screen_file)
        *next++ = (ScuChoice){self->screen_file};
    *next++ = (ScuChoice){N_("From a File…")};
    *next = (ScuChoice){0};
    self->screen = self->screen_file ? SCREEN_FILE : g_str_equal(choice, self->screens[1].value);
}

static void list_screens(void *panel, ScuControl *control)
{
    control->choices = ((Preferences *)panel)->screens;
}

static void use_screen_profile(void *editor, const char *choice)
{
    scu_settings_keep(scu_editor_settings(editor), "screen-profile",
                      json_object_new_string(choice));
}

/* The old choice stands until there is a file. */
static void screen_chosen(void *panel)
{
    Preferences *self = panel;
    if (self->screen < SCREEN_FILE)
        use_screen_profile(self->panel.editor, self->screens[self->screen].value);
    else
        scu_ask_for_profile(self->panel.editor, _("Screen Profile"), use_screen_profile);
}

/* --- The window --- */

static void init(void *panel)
{
    Preferences *self = panel;
    double levels[SCU_CURVE_LEVELS];
    scu_kit_pressure_curve(scu_panel_kit(self), levels);
    scu_curve_editor_set_levels(&self->curve, levels);
    self->report = g_strdup(_("Draw here to test the pen"));
}

static void clear(void *panel)
{
    g_free(((Preferences *)panel)->screen_file);
}

/* Only now, since a number that was passed on the way to a larger one must not cost any undo. */
static void closed(void *panel)
{
    scu_apply_file_limits(scu_panel_editor(panel));
}

static const ScuChoice jobs[] = {
    {N_("Pan"), .value = "pan"},
    {N_("Pick a Colour"), .value = "pick"},
    {N_("Erase"), .value = "erase"},
    {N_("Undo"), .value = "undo"},
    {N_("Quick Menu"), .value = "menu"},
    {N_("Nothing"), .value = "none"},
    {0},
};

#define AT(member) .offset = offsetof(Preferences, member)
#define SWITCH(key, title)                                                                         \
    {                                                                                              \
        key, SCU_CONTROL_TOGGLE, title, .setting = (key)                                           \
    }
#define COUNT(key, title)                                                                          \
    {                                                                                              \
        key, SCU_CONTROL_NUMBER, title, .setting = (key), .unit = SCU_UNIT_COUNT                   \
    }
#define JOB(key, title)                                                                            \
    {                                                                                              \
        key, SCU_CONTROL_DROP_DOWN, title, .setting = (key), .choices = jobs                       \
    }
#define SECTION(name, title, words, ...)                                                           \
    {                                                                                              \
        name, SCU_CONTROL_GROUP, title, .help = (words), .members = (const ScuControl[])           \
        {                                                                                          \
            __VA_ARGS__,                                                                           \
            {                                                                                      \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

static const ScuControl sections[] = {
    SECTION("buttons", N_("Pen Buttons"), NULL, JOB("lower-button", N_("Lower Button")),
            JOB("upper-button", N_("Upper Button"))),
    SECTION(
        "holding", N_("Holding Still"), NULL,
        SWITCH("hold-to-pick", N_("At the Start of a Stroke, Pick a Colour")),
        SWITCH("hold-to-snap", N_("At the End of a Stroke, Snap to a Shape")),
        {"hold-seconds", SCU_CONTROL_SLIDER, N_("Delay in Seconds"), .setting = "hold-seconds"}),
    SECTION("touch", N_("Touch"), NULL, SWITCH("finger-paints", N_("Paint with a Finger")),
            SWITCH("pinch-rotates", N_("Rotate with a Pinch"))),
    SECTION("interface", N_("Interface"), NULL,
            SWITCH("sidebar-on-right", N_("Sliders on the Right")),
            SWITCH("brush-cursor", N_("Brush Outline")),
            {"screen", SCU_CONTROL_DROP_DOWN, N_("Screen Profile"), AT(screen),
             .changed = screen_chosen, .adapt = list_screens}),
    SECTION("memory", N_("Memory"),
            N_("Paint beyond this much is kept on the disk until it is needed. At 0 it is half of "
               "the computer’s."),
            COUNT("memory-gigabytes", N_("Gigabytes"))),
    SECTION(
        "history", N_("History"),
        N_("When undo takes more of a painting’s file than this, its oldest steps go. At 0 each "
           "painting keeps the limit that it has, which starts at 2."),
        COUNT("history-gigabytes", N_("Gigabytes a Painting"))),
    SECTION("timelapse", N_("Time-Lapse"),
            N_("Turning it off keeps what has been recorded. Past its limit it is thinned evenly. "
               "At 0 each painting keeps the limit that it has, which starts at 256."),
            SWITCH("record-timelapse", N_("Record a Time-Lapse")),
            COUNT("timelapse-megabytes", N_("Megabytes a Painting"))),
    {0},
};

static const ScuControl controls[] = {
    {"pressure-heading", SCU_CONTROL_GROUP, N_("Pen Pressure"),
     .help = N_("Raise the curve if you have a light hand.")},
    {"curve", SCU_CONTROL_CURVE, N_("Pressure Curve"), AT(curve), .changed = curve_changed},
    {"straighten", SCU_CONTROL_BUTTON, N_("Straighten the Curve"), "reset", .changed = straighten},
    {"clear", SCU_CONTROL_BUTTON, N_("Clear the Pad"), "trash", .changed = scu_panel_clear_pad},
    {"pressure", SCU_CONTROL_PROGRESS, N_("Pressure"), AT(pressure)},
    {"report", SCU_CONTROL_LABEL, AT(report)},
    {"sections", SCU_CONTROL_GROUP, .members = sections},
    {0},
};

const ScuPanelClass scu_preferences_panel = {
    "preferences",        N_("Preferences"),
    SCU_PLACE_WINDOW,     sizeof(Preferences),
    .controls = controls, .requests = (const ScuPanelRequest[]){{"pen", report_on_pen}, {0}},
    .init = init,         .clear = clear,
    .closed = closed,     .refresh = refresh,
};

/* --- Memory --- */

typedef struct {
    ScuPanel panel;
    double gigabytes;
} Memory;

static void follow_memory(void *panel)
{
    Memory *self = panel;
    double gigabytes = scu_editor_number(self->panel.editor, "memory-gigabytes");
    if (gigabytes != self->gigabytes)
        scu_set_memory_budget((size_t)MIN((uint64_t)ldexp(gigabytes, 30), SIZE_MAX));
    self->gigabytes = gigabytes;
}

static void settings_changed(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    follow_memory(panel);
}

const ScuPanelClass scu_memory_preference = {"memory", .size = sizeof(Memory),
                                             .start = follow_memory, .events = SCU_EVENT_SETTINGS,
                                             .on_event = settings_changed};

const ScuAction scu_preference_actions[] = {
    {"preferences", N_("Preferences"), "pen", "<Control>comma", .panel = &scu_preferences_panel,
     .without_painting = true},
    {"shortcuts", N_("Keyboard Shortcuts"), "keyboard", "<Control>question|F1",
     .panel = &scu_shortcuts_panel, .without_painting = true},
    {0},
};

/* Drying, pausing and seeing wet paint, and tilting the board. */
#include "document/board.h"
#include "document/wetness.h"
#include "interact/brushes/brushes.h"
#include "wet/wet-view.h"

typedef struct {
    ScuPanel panel;
    double steepness;
    double direction; /* in degrees, anticlockwise from straight down */
} Board;

static bool is_wet(ScuEditor *editor)
{
    return scu_document_is_wet(scu_editor_document(editor));
}

static bool is_paused(ScuEditor *editor)
{
    return scu_editor_is_in_mode(editor, SCU_WATER_PAUSED);
}

static void toggle_pause(ScuEditor *editor)
{
    scu_editor_toggle_mode(editor, SCU_WATER_PAUSED);
}

/* --- Seeing what is wet --- */

static bool shows_wetness(ScuEditor *editor)
{
    return scu_editor_is_in_mode(editor, SCU_WETNESS_SHOWN);
}

static bool set_view(ScuSession *session, void *is_on, G_GNUC_UNUSED ScuProgress *progress,
                     G_GNUC_UNUSED GError **error)
{
    if (scu_session_painting(session))
        scu_painting_show_wetness(scu_session_painting(session), is_on != NULL);
    return true;
}

static void post_view(ScuEditor *editor)
{
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){set_view, .data = GINT_TO_POINTER(shows_wetness(editor))});
}

static void toggle_view(ScuEditor *editor)
{
    scu_editor_toggle_mode(editor, SCU_WETNESS_SHOWN);
    post_view(editor);
}

static void carry_view_over(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    if (shows_wetness(scu_panel_editor(panel)))
        post_view(scu_panel_editor(panel));
}

/* --- The board --- */

static void refresh(void *panel)
{
    Board *self = panel;
    const ScuDocument *document = scu_editor_document(self->panel.editor);
    ScuBoard board = document ? scu_document_board(document) : (ScuBoard){0};
    self->steepness = MIN(hypot(board.tilt[0], board.tilt[1]), 1);
    if (self->steepness > 0)
        self->direction = atan2(board.tilt[0], board.tilt[1]) * 180 / G_PI;
}

static void tilt(void *panel)
{
    Board *self = panel;
    double angle = self->direction * G_PI / 180;
    scu_editor_run(self->panel.editor, "{'op': 'paint.tilt', 'tilt': [%f, %f]}",
                   self->steepness * sin(angle), self->steepness * cos(angle));
}

static bool is_tilted(void *panel)
{
    return ((Board *)panel)->steepness > 0;
}

static const ScuControl controls[] = {
    SCU_ITEM("dry-paint"),
    SCU_ITEM("pause-water"),
    SCU_ITEM("show-wet"),
    SCU_SEPARATOR,
    {"tilt", SCU_CONTROL_SLIDER, N_("Tilt the Board"), .offset = offsetof(Board, steepness),
     .max = 1, SCU_UNIT_PERCENT, .settled = tilt},
    {"direction", SCU_CONTROL_SLIDER, N_("Direction"), .help = N_("At 0°, water runs down"),
     .offset = offsetof(Board, direction), .min = -180, .max = 180, SCU_UNIT_DEGREES,
     .settled = tilt, .enabled = is_tilted},
    {0},
};

const ScuPanelClass scu_wet_panel = {
    "wet-paint",
    N_("Wet Paint"),
    SCU_PLACE_LEFT,
    sizeof(Board),
    .controls = controls,
    .events = SCU_EVENT_OPENED,
    .on_event = carry_view_over,
    .refresh = refresh,
};

const ScuAction scu_wet_actions[] = {
    {"wet-paint", N_("Wet Paint…"), "tilt", .panel = &scu_wet_panel},
    {"dry-paint", N_("Dry Now"), "dry", "<Shift>d", .command = "{'op': 'paint.dry'}",
     .enabled = is_wet},
    {"pause-water", N_("Pause the Water"), "pause", "<Shift>p", toggle_pause, .checked = is_paused},
    {"show-wet", N_("Show What Is Wet"), "water", "<Shift>w", toggle_view,
     .checked = shows_wetness},
    {0},
};

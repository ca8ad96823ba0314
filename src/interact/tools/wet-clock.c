#include "interact/tools/wet-clock.h"

#include "brush/live-flow.h"
#include "document/wetness.h"
#include "interact/tools/paint-tool.h"

enum { MOST_TICKS_A_STEP = 4 };

/* In seconds. */
static const double tick = 1.0 / SCU_TICKS_A_SECOND;
static const double between_refreshes = 0.5, between_saves = 15;
static const double wait_for_shape = 3;

typedef struct {
    ScuPanel panel;
    bool is_running;
    double reached; /* the time that the paint has come to */
    double refreshed_at, saved_at, resumes_at;
    double tick_cost;
} Clock;

static bool work(ScuSession *session, void *step, G_GNUC_UNUSED ScuProgress *progress,
                 GError **error)
{
    ScuPainting *painting = scu_session_painting(session);
    return !painting || scu_painting_step_flow(painting, step, error);
}

/* Tools other than these work on the painting as they found it. */
static bool is_held(Clock *self)
{
    ScuCanvasTool *tool = scu_editor_tool(self->panel.editor);
    return scu_editor_is_in_mode(self->panel.editor, SCU_WATER_PAUSED) ||
           !(tool->class->paints || tool->class->selects) ||
           (tool->class == &scu_paint_tool && ((ScuPaintTool *)tool)->is_editing_shape);
}

static void post(void *clock);

static void done(void *clock, void *data, const GError *error)
{
    Clock *self = clock;
    const ScuFlowStep *step = data;
    double now = scu_loop_now(scu_panel_loop(self));
    self->tick_cost = step->tick_cost;
    if (step->has_shape)
        self->resumes_at = now + wait_for_shape;
    bool goes_on = step->goes_on && !error;
    if (!goes_on || now >= self->refreshed_at + between_refreshes) {
        self->refreshed_at = now;
        scu_engine_announce_flow(scu_panel_engine(self));
    }
    self->is_running = goes_on;
    if (goes_on)
        scu_loop_after(scu_panel_loop(self), MAX(self->reached + tick, self->resumes_at) - now,
                       post, self);
}

static void post(void *clock)
{
    Clock *self = clock;
    if (is_held(self)) {
        scu_engine_announce_flow(scu_panel_engine(self));
        self->is_running = false;
        return;
    }
    double now = scu_loop_now(scu_panel_loop(self));
    self->reached = MAX(self->reached, now - MOST_TICKS_A_STEP * tick);
    ScuFlowStep step = {MAX((int)((now - self->reached) / tick), 1),
                        now >= self->saved_at + between_saves, self->tick_cost};
    self->reached += step.ticks * tick;
    if (step.saves)
        self->saved_at = now;
    scu_engine_post(
        scu_panel_engine(self),
        &(ScuJob){work, done, self, g_memdup2(&step, sizeof step), g_free, .flows = true});
}

static void start(Clock *self)
{
    if (self->is_running || is_held(self))
        return;
    self->is_running = true;
    self->reached = self->refreshed_at = self->saved_at = scu_loop_now(scu_panel_loop(self));
    scu_loop_after(scu_panel_loop(self), tick, post, self);
}

void scu_wet_clock_wake(ScuEditor *editor)
{
    Clock *self = scu_panel_get(editor, &scu_wet_clock);
    if (self->resumes_at > 0 && scu_loop_cancel(scu_panel_loop(self), post, self))
        self->is_running = false;
    self->resumes_at = 0;
    start(self);
}

static void on_event(void *clock, G_GNUC_UNUSED ScuEvent event)
{
    Clock *self = clock;
    const ScuDocument *document = scu_editor_document(self->panel.editor);
    if (document && scu_document_is_wet(document))
        start(self);
}

const ScuPanelClass scu_wet_clock = {
    "wet-clock",           .place = SCU_PLACE_BAR,
    .size = sizeof(Clock), .events = SCU_EVENT_DOCUMENT | SCU_EVENT_TOOL | SCU_EVENT_ACTION,
    .on_event = on_event,
};

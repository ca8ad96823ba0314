/* One job at a time is with the engine. Ticks that it has no time for are dropped, so where the
 * machine cannot keep up, the water slows and nothing else does. */
#include "interact/tools/wet-clock.h"

#include "brush/stroke.h"
#include "interact/tools/paint-tool.h"
#include "wet/flow.h"

enum { MOST_TICKS_A_JOB = 4 };

/* In seconds. */
static const double tick = 1.0 / SCU_TICKS_A_SECOND;
static const double longest_under_the_pen = 0.003, longest_job = 0.03;
static const double between_refreshes = 0.5, between_saves = 15;
static const double wait_for_shape = 3; /* flow would end the offer to edit it */

typedef struct {
    int ticks;
    ScuAmending how;
    /* What the engine found. */
    bool goes_on, has_shape;
    double tick_cost; /* in seconds, of late */
} Job;

typedef struct {
    ScuPanel panel;
    bool is_running;
    double reached; /* the time that the paint has come to */
    double refreshed_at, saved_at, resumes_at;
    double tick_cost;
} Clock;

/* --- The engine's thread --- */

static bool flow_for(Job *job, ScuPainting *painting, ScuStroke *stroke, GError **error)
{
    double time_allowed = stroke ? longest_under_the_pen : longest_job;
    int ticks = (int)MIN(job->ticks, time_allowed / MAX(job->tick_cost, 1e-6));
    if (ticks == 0 && stroke) {
        job->tick_cost *= 0.98; /* or one slow tick would be the stroke's last */
        return true;
    }
    ticks = MAX(ticks, 1);
    gint64 start = g_get_monotonic_time();
    bool ok = stroke ? scu_stroke_flow(stroke, ticks, error)
                     : scu_painting_flow(painting, ticks, job->how, NULL, error);
    double cost = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC / ticks;
    /* Between strokes the time goes mostly on drawing, which a stroke spreads over its frames. */
    job->tick_cost = stroke ? cost : cost / 4;
    return ok;
}

static bool work(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                 GError **error)
{
    Job *job = data;
    ScuPainting *painting = scu_session_painting(session);
    ScuStroke *stroke = painting ? scu_stroke_under_way(painting) : NULL;
    if (!painting)
        return true;
    /* After an undo the water waits, as flowing would put an end to redo. */
    bool is_wet = scu_document_is_wet(scu_painting_document(painting));
    job->goes_on = stroke ? is_wet || scu_stroke_is_wet(stroke)
                          : is_wet && scu_painting_redo_count(painting) == 0;
    job->has_shape = stroke && scu_stroke_shape(stroke);
    bool may_flow = stroke ? scu_stroke_is_wet(stroke) && !job->has_shape
                           : scu_painting_shows_document(painting);
    return !job->goes_on || !may_flow || flow_for(job, painting, stroke, error);
}

/* --- The front end's thread --- */

static ScuLoop *loop_of(Clock *self)
{
    return scu_editor_loop(self->panel.editor);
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
    const Job *job = data;
    double now = scu_loop_now(loop_of(self));
    self->tick_cost = job->tick_cost;
    if (job->has_shape)
        self->resumes_at = now + wait_for_shape;
    bool goes_on = job->goes_on && !error;
    if (!goes_on || now >= self->refreshed_at + between_refreshes) {
        self->refreshed_at = now;
        scu_engine_announce_flow(scu_editor_engine(self->panel.editor));
    }
    self->is_running = goes_on;
    if (goes_on)
        scu_loop_after(loop_of(self), MAX(self->reached + tick, self->resumes_at) - now, post, self);
}

static void post(void *clock)
{
    Clock *self = clock;
    if (is_held(self)) {
        scu_engine_announce_flow(scu_editor_engine(self->panel.editor));
        self->is_running = false;
        return;
    }
    double now = scu_loop_now(loop_of(self));
    self->reached = MAX(self->reached, now - MOST_TICKS_A_JOB * tick);
    Job job = {MAX((int)((now - self->reached) / tick), 1), SCU_AMEND_QUIETLY,
               .tick_cost = self->tick_cost};
    self->reached += job.ticks * tick;
    if (now >= self->saved_at + between_saves) {
        self->saved_at = now;
        job.how = SCU_AMEND_AND_SAVE;
    }
    scu_engine_post(scu_editor_engine(self->panel.editor),
                    &(ScuJob){work, done, self, g_memdup2(&job, sizeof job), g_free, .flows = true});
}

static void start(Clock *self)
{
    if (self->is_running || is_held(self))
        return;
    self->is_running = true;
    self->reached = self->refreshed_at = self->saved_at = scu_loop_now(loop_of(self));
    scu_loop_after(loop_of(self), tick, post, self);
}

void scu_wet_clock_wake(ScuEditor *editor)
{
    Clock *self = scu_panel_get(editor, &scu_wet_clock);
    if (self->resumes_at > 0 && scu_loop_cancel(loop_of(self), post, self))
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
    "wet-clock",
    .place = SCU_PLACE_BAR,
    .size = sizeof(Clock),
    .events = SCU_EVENT_DOCUMENT | SCU_EVENT_TOOL | SCU_EVENT_ACTION,
    .on_event = on_event,
};

#include "brush/live-flow.h"

#include "brush/stroke.h"
#include "wet/flow.h"

/* In seconds. */
static const double longest_under_the_pen = 0.003, longest_step = 0.03;

static bool flow_for(ScuFlowStep *step, ScuPainting *painting, ScuStroke *stroke, GError **error)
{
    double time_allowed = stroke ? longest_under_the_pen : longest_step;
    int ticks = (int)MIN(step->ticks, time_allowed / MAX(step->tick_cost, 1e-6));
    if (ticks == 0 && stroke) {
        step->tick_cost *= 0.98; /* or one slow tick would be the stroke's last */
        return true;
    }
    ticks = MAX(ticks, 1);
    gint64 start = g_get_monotonic_time();
    bool ok = stroke ? scu_stroke_flow(stroke, ticks, error)
                     : scu_painting_flow(painting, ticks,
                                         step->saves ? SCU_AMEND_AND_SAVE : SCU_AMEND_QUIETLY, NULL,
                                         error);
    double cost = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC / ticks;
    /* Between strokes the time goes mostly on drawing, which a stroke spreads over its frames. */
    step->tick_cost = stroke ? cost : cost / 4;
    return ok;
}

bool scu_painting_step_flow(ScuPainting *painting, ScuFlowStep *step, GError **error)
{
    ScuStroke *stroke = scu_stroke_under_way(painting);
    bool is_wet = scu_document_is_wet(scu_painting_document(painting));
    /* After an undo the water waits, as flowing would put an end to redo. */
    step->goes_on = stroke ? is_wet || scu_stroke_is_wet(stroke)
                           : is_wet && scu_painting_redo_count(painting) == 0;
    step->has_shape = stroke && scu_stroke_shape(stroke);
    bool may_flow = stroke ? scu_stroke_is_wet(stroke) && !step->has_shape
                           : scu_painting_shows_document(painting);
    return !step->goes_on || !may_flow || flow_for(step, painting, stroke, error);
}

#include "brush/replay.h"

#include "base/error.h"

bool scu_stroke_setup_can_replay(const ScuStrokeSetup *setup)
{
    return !setup->smudges && setup->finish.lays != SCU_LAYS_CLONE &&
           (!scu_brush_is_wet(&setup->brush->settings) || scu_stroke_setup_erases(setup));
}

bool scu_stroke_setup_erases(const ScuStrokeSetup *setup)
{
    const float nearly_all = 0.9F;
    return scu_brush_range(setup->brush, MYPAINT_BRUSH_SETTING_ERASER).least >= nearly_all;
}

bool scu_stroke_check_draws_lines(const ScuStrokeOptions *options, const ScuLayer *layer,
                                  GError **error)
{
    g_auto(ScuStrokeSetup) setup = scu_stroke_setup_make(options, NULL, false);
    if (!scu_stroke_setup_can_replay(&setup))
        return scu_fail(error, SCU_ERROR_LIVE_LAYER,
                        "\"%s\" is a line layer, which takes no brush that is wet or that smudges "
                        "or clones",
                        layer->props.name);
    return !layer->props.alpha_lock ||
           scu_fail(
               error, SCU_ERROR_LIVE_LAYER,
               "\"%s\" is a line layer with its alpha locked, so no line can be added or erased",
               layer->props.name);
}

bool scu_stroke_replay(const ScuDrawnStroke *stroke, const ScuStrokeSetup *setup,
                       ScuSymmetryCopy copy, size_t last_sample, ScuDabRecorder *recorder,
                       GError **error)
{
    const ScuStrokeOptions *options = stroke->options;
    const int far = 2 * SCU_MAX_COORDINATE;
    ScuDynamicsView view = {
        {-2 * far, -2 * far, 4 * far, 4 * far}, options->view_zoom, options->view_rotation};
    ScuStamper stampers[2];
    ScuDynamics *dynamics[2];
    int count = setup->dual ? 2 : 1;
    for (int i = 0; i < count; i++) {
        stampers[i] = scu_stamper_for(setup, options, i < count - 1);
        stampers[i].recorder = recorder;
        stampers[i].copies = &copy;
        stampers[i].copy_count = 1;
        dynamics[i] = scu_dynamics_new(&stampers[i], &view);
        scu_dynamics_approach(dynamics[i], stroke->approach);
    }
    bool ok = true;
    for (size_t at = 0; ok && !recorder->is_full && at <= MIN(last_sample, stroke->count); at++) {
        recorder->sample = at;
        for (int i = 0; ok && i < count; i++)
            ok = at < stroke->count ? scu_dynamics_add(dynamics[i], &stroke->samples[at], error)
                                    : scu_dynamics_lift(dynamics[i], error);
    }
    while (count > 0)
        scu_dynamics_free(dynamics[--count]);
    return ok;
}

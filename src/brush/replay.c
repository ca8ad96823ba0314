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

/* Checkpoints */

/* One takes about 600 bytes. */
enum { DABS_TO_A_CHECKPOINT = 256, MOST_BRUSHES = 2 };

typedef struct {
    size_t next_sample;
    ScuRect reach; /* of the dabs since the checkpoint before */
    ScuDynamicsState *states[MOST_BRUSHES];
} Checkpoint;

struct ScuCheckpoints {
    GMutex lock;
    Checkpoint *list;
    size_t count;
};

ScuCheckpoints *scu_checkpoints_new(void)
{
    ScuCheckpoints *checkpoints = g_atomic_rc_box_new0(ScuCheckpoints);
    g_mutex_init(&checkpoints->lock);
    return checkpoints;
}

ScuCheckpoints *scu_checkpoints_ref(ScuCheckpoints *checkpoints)
{
    return g_atomic_rc_box_acquire(checkpoints);
}

static void clear_checkpoints(void *data)
{
    ScuCheckpoints *checkpoints = data;
    for (size_t i = 0; i < checkpoints->count * MOST_BRUSHES; i++)
        g_free(checkpoints->list[i / MOST_BRUSHES].states[i % MOST_BRUSHES]);
    g_free(checkpoints->list);
    g_mutex_clear(&checkpoints->lock);
}

void scu_checkpoints_unref(ScuCheckpoints *checkpoints)
{
    g_atomic_rc_box_release_full(checkpoints, clear_checkpoints);
}

/* Playing */

typedef struct {
    ScuDabRecorder relay;
    ScuDabRecorder *recorder;
    const ScuDrawnStroke *stroke;
    ScuDynamics *dynamics[MOST_BRUSHES];
    int brush_count;
    size_t next_sample, end;

    /* Since the last checkpoint. */
    ScuRect reach;
    size_t dabs;
} Replay;

static void relay_dab(ScuDabRecorder *relay, const ScuDab *dab, ScuEllipse nib)
{
    Replay *replay = (Replay *)relay;
    replay->reach = scu_rect_union(replay->reach, dab->footprint.bounds);
    replay->dabs++;
    replay->recorder->record(replay->recorder, dab, nib);
}

static bool is_over(const Replay *replay)
{
    return replay->next_sample >= replay->end || replay->recorder->is_full;
}

static bool play_until(Replay *replay, size_t end, GError **error)
{
    const ScuDrawnStroke *stroke = replay->stroke;
    while (replay->next_sample < end && !is_over(replay)) {
        size_t at = replay->recorder->sample = replay->next_sample++;
        for (int i = 0; i < replay->brush_count; i++) {
            if (at < stroke->count
                    ? !scu_dynamics_add(replay->dynamics[i], &stroke->samples[at], error)
                    : !scu_dynamics_lift(replay->dynamics[i], error))
                return false;
        }
    }
    return true;
}

static void skip_to(Replay *replay, const Checkpoint *checkpoint)
{
    for (int i = 0; i < replay->brush_count; i++)
        scu_dynamics_resume(replay->dynamics[i], checkpoint->states[i]);
    replay->next_sample = checkpoint->next_sample;
}

static void add_checkpoint(const Replay *replay, ScuCheckpoints *checkpoints)
{
    Checkpoint checkpoint = {replay->next_sample, replay->reach};
    for (int i = 0; i < replay->brush_count; i++)
        checkpoint.states[i] = scu_dynamics_save(replay->dynamics[i]);
    checkpoints->list = g_renew(Checkpoint, checkpoints->list, checkpoints->count + 1);
    checkpoints->list[checkpoints->count++] = checkpoint;
}

static bool play_wanted(Replay *replay, const ScuReplayPart *part, GError **error)
{
    ScuCheckpoints *checkpoints = part->checkpoints;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&checkpoints->lock);
    for (size_t i = 0; i < checkpoints->count && !is_over(replay); i++) {
        const Checkpoint *checkpoint = &checkpoints->list[i];
        if (!part->wants(replay->recorder, checkpoint->reach))
            skip_to(replay, checkpoint);
        else if (!play_until(replay, checkpoint->next_sample, error))
            return false;
    }
    while (!is_over(replay)) {
        replay->reach = (ScuRect){0};
        replay->dabs = 0;
        while (replay->dabs < DABS_TO_A_CHECKPOINT && !is_over(replay)) {
            if (!play_until(replay, replay->next_sample + 1, error))
                return false;
        }
        if (!is_over(replay))
            add_checkpoint(replay, checkpoints);
    }
    return true;
}

bool scu_stroke_replay(const ScuDrawnStroke *stroke, const ScuStrokeSetup *setup,
                       ScuSymmetryCopy copy, const ScuReplayPart *part, ScuDabRecorder *recorder,
                       GError **error)
{
    const ScuStrokeOptions *options = stroke->options;
    const int far = 2 * SCU_MAX_COORDINATE;
    ScuDynamicsView view = {
        {-2 * far, -2 * far, 4 * far, 4 * far}, options->view_zoom, options->view_rotation};
    Replay replay = {{relay_dab},
                     recorder,
                     stroke,
                     .brush_count = setup->dual ? 2 : 1,
                     .end = MIN(part->last_sample, stroke->count) + 1};
    ScuStamper stampers[MOST_BRUSHES];
    bool may_skip = part->checkpoints;
    for (int i = 0; i < replay.brush_count; i++) {
        stampers[i] = scu_stamper_for(setup, options, i < replay.brush_count - 1);
        stampers[i].recorder = &replay.relay;
        stampers[i].copies = &copy;
        stampers[i].copy_count = 1;
        replay.dynamics[i] = scu_dynamics_new(&stampers[i], &view);
        scu_dynamics_approach(replay.dynamics[i], stroke->approach);
        may_skip &= scu_dynamics_can_resume(stampers[i].brush);
    }
    bool ok = may_skip ? play_wanted(&replay, part, error) : play_until(&replay, replay.end, error);
    for (int i = replay.brush_count; i-- > 0;)
        scu_dynamics_free(replay.dynamics[i]);
    return ok;
}

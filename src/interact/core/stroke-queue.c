/* Input gathers in the stroke, under its lock, and one job at a time takes it from there. A thread
 * that has fallen behind thus gets larger batches, not a longer queue. */
#include "interact/core/stroke-queue.h"

/* Few enough that a huge brush still shows its progress. */
enum { MOST_SAMPLES_A_JOB = 24 };

typedef struct {
    double rest_time, snap_after;
    bool rests, reshapes;
    ScuShape shape;
} Pending;

struct ScuStrokeQueue {
    ScuEngine *engine;
    ScuStrokeOptions options;
    ScuBrush *brush;
    ScuPenSample *approach;
    size_t approach_count;
    ScuStrokeEnded ended;

    /* The engine's thread alone uses these. */
    ScuStroke *stroke;
    ScuSnappedStroke *last; /* what it reopens, and after its end what it left */
    bool tried_snapping;

    GMutex lock;
    GArray *samples;
    guint painted;
    guint posted; /* jobs that have yet to start */
    Pending pending;
    bool cancelled;
    bool snapped;
    ScuShape shape;
};

static void clear(void *data)
{
    ScuStrokeQueue *self = data;
    g_clear_pointer(&self->brush, scu_brush_unref);
    g_clear_pointer(&self->last, scu_snapped_stroke_free);
    g_free(self->approach);
    g_array_unref(self->samples);
    g_mutex_clear(&self->lock);
}

static void release(void *self)
{
    g_rc_box_release_full(self, clear);
}

static bool begin(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                  GError **error)
{
    ScuStrokeQueue *self = data;
    ScuPainting *painting = scu_session_painting(session);
    if (!painting)
        return true;
    self->stroke = self->last ? scu_stroke_reopen(painting, self->last, error)
                              : scu_stroke_begin(painting, &self->options, error);
    if (self->stroke && self->approach_count > 0)
        scu_stroke_approach(self->stroke, self->approach, self->approach_count);
    return self->stroke != NULL;
}

static bool rest(ScuStrokeQueue *self, const Pending *pending, GError **error)
{
    if (!scu_stroke_rest(self->stroke, pending->rest_time, error))
        return false;
    bool held = pending->snap_after > 0 && scu_stroke_held_for(self->stroke) >= pending->snap_after;
    bool is_new_hold = held && !self->tried_snapping;
    self->tried_snapping = held;
    return !is_new_hold || scu_stroke_shape(self->stroke) || scu_stroke_snap(self->stroke, error);
}

static bool feed(G_GNUC_UNUSED ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                 GError **error)
{
    ScuStrokeQueue *self = data;
    ScuPenSample batch[MOST_SAMPLES_A_JOB];
    Pending pending = {0};

    g_mutex_lock(&self->lock);
    guint count = MIN(self->samples->len - self->painted, MOST_SAMPLES_A_JOB);
    for (guint i = 0; i < count; i++)
        batch[i] = g_array_index(self->samples, ScuPenSample, self->painted++);
    if (--self->posted == 0) {
        pending = self->pending;
        self->pending = (Pending){0};
    }
    bool cancelled = self->cancelled;
    g_mutex_unlock(&self->lock);

    if (!self->stroke || cancelled)
        return true;
    if ((count > 0 && !scu_stroke_add(self->stroke, batch, count, error)) ||
        (pending.rests && !rest(self, &pending, error)) ||
        (pending.reshapes && !scu_stroke_set_shape(self->stroke, &pending.shape, error))) {
        g_clear_pointer(&self->stroke, scu_stroke_cancel);
        return false;
    }

    const ScuShape *shape = scu_stroke_shape(self->stroke);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->snapped = shape != NULL;
    if (shape)
        self->shape = *shape;
    return true;
}

/* With the lock held: sees that there are jobs enough for all that has gathered. */
static void post_feeds(ScuStrokeQueue *self)
{
    while (self->posted == 0 ||
           self->samples->len - self->painted > self->posted * MOST_SAMPLES_A_JOB) {
        self->posted++;
        scu_engine_post(self->engine, &(ScuJob){feed, .data = g_rc_box_acquire(self), release});
    }
}

static ScuStrokeQueue *start(ScuStrokeQueue values)
{
    ScuStrokeQueue *self = g_rc_box_dup(sizeof values, &values);
    self->samples = g_array_new(false, false, sizeof(ScuPenSample));
    g_mutex_init(&self->lock);
    scu_engine_post(self->engine, &(ScuJob){begin, .data = g_rc_box_acquire(self), release});
    return self;
}

ScuStrokeQueue *scu_stroke_queue_begin(ScuEngine *engine, const ScuStrokeOptions *options,
                                       const ScuPenSample *approach, size_t count)
{
    return start((ScuStrokeQueue){engine, *options, scu_brush_ref(options->brush),
                                  g_memdup2(approach, count * sizeof *approach), count});
}

ScuStrokeQueue *scu_stroke_queue_reopen(ScuEngine *engine, ScuSnappedStroke *snapped)
{
    return start((ScuStrokeQueue){engine, .last = snapped});
}

void scu_stroke_queue_add(ScuStrokeQueue *stroke, const ScuPenSample *samples, size_t count)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stroke->lock);
    g_array_append_vals(stroke->samples, samples, count);
    post_feeds(stroke);
}

void scu_stroke_queue_rest(ScuStrokeQueue *stroke, double time, double snap_after)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stroke->lock);
    stroke->pending.rests = true;
    stroke->pending.rest_time = time;
    stroke->pending.snap_after = snap_after;
    post_feeds(stroke);
}

void scu_stroke_queue_set_shape(ScuStrokeQueue *stroke, const ScuShape *shape)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stroke->lock);
    stroke->pending.reshapes = true;
    stroke->pending.shape = *shape;
    post_feeds(stroke);
}

bool scu_stroke_queue_shape(ScuStrokeQueue *stroke, ScuShape *shape)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stroke->lock);
    *shape = stroke->shape;
    return stroke->snapped;
}

static bool finish(G_GNUC_UNUSED ScuSession *session, void *data,
                   G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    ScuStrokeQueue *self = data;
    if (!self->stroke || self->cancelled) {
        g_clear_pointer(&self->stroke, scu_stroke_cancel);
        return true;
    }
    g_clear_pointer(&self->last, scu_snapped_stroke_free);
    return scu_stroke_end_snapped(g_steal_pointer(&self->stroke), &self->last, error);
}

static void finished(void *owner, void *data, G_GNUC_UNUSED const GError *error)
{
    ScuStrokeQueue *self = data;
    self->ended(owner, g_steal_pointer(&self->last));
}

void scu_stroke_queue_end(ScuStrokeQueue *stroke, bool keep, ScuStrokeEnded ended, void *owner)
{
    g_mutex_lock(&stroke->lock);
    stroke->cancelled = !keep;
    g_mutex_unlock(&stroke->lock);
    stroke->ended = ended;
    scu_engine_post(stroke->engine, &(ScuJob){finish, finished, owner, stroke, release});
}

/* Input gathers in the stroke, under its lock, and one job at a time takes it from there. A thread
 * that has fallen behind thus gets larger batches, not a longer queue. */
#include "core/stroke.h"

/* Few enough that a huge brush still shows its progress. */
enum { MOST_SAMPLES_A_JOB = 24 };

typedef struct {
    double rest_time, snap_after;
    bool rests, reshapes;
    ScuShape shape;
} Wishes;

struct StudioStroke {
    StudioEngine *engine;
    ScuStrokeOptions options;
    ScuBrush *brush;
    StudioStrokeEnded ended;

    /* The engine's thread alone uses these. */
    ScuStroke *stroke;
    bool tried_snapping;

    GMutex lock;
    GArray *samples;
    guint painted;
    guint posted; /* jobs that have yet to start */
    Wishes wishes;
    bool cancelled;
    bool snapped;
    ScuShape shape;
};

static void clear(void *data)
{
    StudioStroke *self = data;
    scu_brush_unref(self->brush);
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
    StudioStroke *self = data;
    ScuPainting *painting = scu_session_painting(session);
    if (painting)
        self->stroke = scu_stroke_begin(painting, &self->options, error);
    return !painting || self->stroke;
}

static bool rest(StudioStroke *self, const Wishes *wishes, GError **error)
{
    if (!scu_stroke_rest(self->stroke, wishes->rest_time, error))
        return false;
    bool held = wishes->snap_after > 0 && scu_stroke_held_for(self->stroke) >= wishes->snap_after;
    bool is_new_hold = held && !self->tried_snapping;
    self->tried_snapping = held;
    return !is_new_hold || scu_stroke_shape(self->stroke) || scu_stroke_snap(self->stroke, error);
}

static bool feed(G_GNUC_UNUSED ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                 GError **error)
{
    StudioStroke *self = data;
    ScuPenSample batch[MOST_SAMPLES_A_JOB];
    Wishes wishes = {0};

    g_mutex_lock(&self->lock);
    guint count = MIN(self->samples->len - self->painted, MOST_SAMPLES_A_JOB);
    for (guint i = 0; i < count; i++)
        batch[i] = g_array_index(self->samples, ScuPenSample, self->painted++);
    if (--self->posted == 0) {
        wishes = self->wishes;
        self->wishes = (Wishes){0};
    }
    bool cancelled = self->cancelled;
    g_mutex_unlock(&self->lock);

    if (!self->stroke || cancelled)
        return true;
    if ((count > 0 && !scu_stroke_add(self->stroke, batch, count, error)) ||
        (wishes.rests && !rest(self, &wishes, error)) ||
        (wishes.reshapes && !scu_stroke_set_shape(self->stroke, &wishes.shape, error))) {
        g_clear_pointer(&self->stroke, scu_stroke_cancel);
        return false;
    }

    const ScuShape *shape = scu_stroke_shape(self->stroke);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->snapped = shape != NULL;
    if (shape)
        self->shape = *shape;
    return true;
}

/* With the lock held: sees that there are jobs enough for all that has gathered. */
static void post_feeds(StudioStroke *self)
{
    while (self->posted == 0 ||
           self->samples->len - self->painted > self->posted * MOST_SAMPLES_A_JOB) {
        self->posted++;
        studio_engine_post(self->engine,
                           &(StudioJob){feed, .data = g_rc_box_acquire(self), release});
    }
}

StudioStroke *studio_stroke_begin(StudioEngine *engine, const ScuStrokeOptions *options)
{
    StudioStroke *self = g_rc_box_new0(StudioStroke);
    self->engine = engine;
    self->options = *options;
    self->brush = scu_brush_ref(options->brush);
    self->samples = g_array_new(FALSE, FALSE, sizeof(ScuPenSample));
    g_mutex_init(&self->lock);
    studio_engine_post(engine, &(StudioJob){begin, .data = g_rc_box_acquire(self), release});
    return self;
}

void studio_stroke_add(StudioStroke *stroke, const ScuPenSample *samples, size_t count)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stroke->lock);
    g_array_append_vals(stroke->samples, samples, count);
    post_feeds(stroke);
}

void studio_stroke_rest(StudioStroke *stroke, double time, double snap_after)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stroke->lock);
    stroke->wishes.rests = true;
    stroke->wishes.rest_time = time;
    stroke->wishes.snap_after = snap_after;
    post_feeds(stroke);
}

void studio_stroke_set_shape(StudioStroke *stroke, const ScuShape *shape)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stroke->lock);
    stroke->wishes.reshapes = true;
    stroke->wishes.shape = *shape;
    post_feeds(stroke);
}

bool studio_stroke_shape(StudioStroke *stroke, ScuShape *shape)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stroke->lock);
    *shape = stroke->shape;
    return stroke->snapped;
}

static bool finish(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                   GError **error)
{
    StudioStroke *self = data;
    if (!self->stroke || self->cancelled) {
        g_clear_pointer(&self->stroke, scu_stroke_cancel);
        self->snapped = false;
        return true;
    }
    /* A stroke that touched nothing leaves no step, and so no shape that Undo would take back. */
    const ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuDocument) before = scu_document_ref(scu_painting_document(painting));
    bool ok = scu_stroke_end(g_steal_pointer(&self->stroke), error);
    self->snapped &= scu_painting_document(painting) != before;
    return ok;
}

static void finished(void *owner, void *data, const GError *error)
{
    StudioStroke *self = data;
    if (self->ended)
        self->ended(owner, self->snapped && !error ? &self->shape : NULL);
}

void studio_stroke_end(StudioStroke *stroke, StudioStrokeEnded ended, void *owner)
{
    stroke->ended = ended;
    studio_engine_post(stroke->engine, &(StudioJob){finish, finished, owner, stroke, release});
}

void studio_stroke_cancel(StudioStroke *stroke)
{
    g_mutex_lock(&stroke->lock);
    stroke->cancelled = true;
    g_mutex_unlock(&stroke->lock);
    studio_stroke_end(stroke, NULL, NULL);
}

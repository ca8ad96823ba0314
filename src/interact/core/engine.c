/* Jobs go to the thread through a queue. Finished jobs and frames come back through a mailbox,
 * which wakes the loop; only the newest frame is kept there. */
#include "interact/core/engine.h"

/* With jobs always waiting, the picture is still brought up to date this often. */
enum { LONGEST_WITHOUT_FRAME_US = 12000 };

typedef struct {
    const ScuPainting *painting; /* only to tell one from the next */
    ScuDocument *document;
    int undo_count, redo_count;
} Snapshot;

typedef struct {
    ScuJob job;
    char *title;
    double posted_at;
    GError *error;
    Snapshot after;
} Task;

typedef struct {
    GMutex lock;
    GCond changed;
    GQueue waiting, finished; /* of Task */
    ScuView view;
    ScuLayerId playing;
    ScuProof proof;
    GBytes *screen_profile;
    bool needs_display;
    bool frame_wanted, idle, stopping;
    bool has_frame;
    ScuFrame *frame;
    GError *frame_error;
    ScuDisplayStats stats;
    gint64 compose_microseconds;
} Mailbox;

struct ScuEngine {
    ScuLoop *loop;
    ScuFailureFunc failed;
    void *owner;
    GThread *thread;
    GThreadPool *background;
    Mailbox mail;

    /* The engine's thread alone uses these. */
    ScuPainting *closed;
    bool compose_failed;

    /* The front end's thread alone uses these. */
    GQueue unfinished; /* of Task */
    Snapshot now;
    ScuFrame *frame;
    ScuView view;
    bool frame_failed;
    bool has_flowed;
};

static void collect_mail(void *engine);

/* --- The engine's thread --- */

static ScuPainting *open_painting(ScuEngine *self, ScuSession *session)
{
    ScuPainting *painting = scu_session_painting(session);
    return painting == self->closed ? NULL : painting;
}

static void run_task(ScuEngine *self, Task *task, ScuSession *session)
{
    bool worked = task->job.work(session, task->job.data, task->job.progress, &task->error);
    if (worked && task->job.closes && open_painting(self, session)) {
        g_clear_pointer(&self->closed, scu_painting_unref);
        self->closed = scu_painting_ref(scu_session_painting(session));
    }
    ScuPainting *painting = session ? open_painting(self, session) : NULL;
    if (painting)
        task->after =
            (Snapshot){painting, scu_document_ref(scu_painting_document(painting)),
                       scu_painting_undo_count(painting), scu_painting_redo_count(painting)};
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    g_queue_push_tail(&self->mail.finished, task);
    self->mail.frame_wanted |= session != NULL;
    scu_loop_post(self->loop, collect_mail, self);
}

static void run_background(void *task, void *self)
{
    scu_set_background_thread(true);
    run_task(self, task, NULL);
    scu_set_background_thread(false); /* GLib shares its pools' threads */
}

static void compose(ScuEngine *self, ScuDisplay *display, ScuSession *session, const ScuView *view)
{
    ScuPainting *painting = open_painting(self, session);
    GError *error = NULL;
    ScuFrame *frame = NULL;
    gint64 start = g_get_monotonic_time();
    if (painting && view->width > 1)
        frame = scu_display_update(display, painting, view, &error);

    Mailbox *mail = &self->mail;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mail->lock);
    g_clear_error(&mail->frame_error);
    mail->frame_error = error;
    if (!error) {
        g_clear_pointer(&mail->frame, scu_frame_unref);
        mail->frame = frame;
        mail->has_frame = true;
    }
    /* After a failure, the display goes on without the paint that it could not read. */
    mail->frame_wanted |= frame ? !scu_frame_is_complete(frame) : error && !self->compose_failed;
    self->compose_failed = error != NULL;
    mail->compose_microseconds = g_get_monotonic_time() - start;
    mail->stats = scu_display_stats(display);
    scu_loop_post(self->loop, collect_mail, self);
}

/* With the lock held. Flow waits for the picture to be finished: in a large wash, each step would
 * otherwise spoil the tiles just composed, and those far from the middle would never be reached. */
static bool has_urgent_task(const Mailbox *mail)
{
    return mail->waiting.length > 1 ||
           (mail->waiting.length == 1 && !((const Task *)mail->waiting.head->data)->job.flows);
}

static void *engine_thread(void *data)
{
    ScuEngine *self = data;
    Mailbox *mail = &self->mail;
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(ScuDisplay) display = NULL;
    gint64 frame_due = 0;

    g_mutex_lock(&mail->lock);
    while (!mail->stopping || mail->waiting.length > 0) {
        bool overdue = g_get_monotonic_time() > frame_due;
        if (mail->frame_wanted && !mail->stopping && (!has_urgent_task(mail) || overdue)) {
            ScuView view = mail->view;
            if (mail->needs_display) {
                g_clear_pointer(&display, scu_display_free);
                display = scu_display_new(&(ScuDisplayOptions){.profile = mail->screen_profile});
                mail->needs_display = false;
            }
            scu_display_play_frame(display, mail->playing);
            scu_display_set_proof(display, mail->proof);
            mail->frame_wanted = false;
            g_mutex_unlock(&mail->lock);
            compose(self, display, session, &view);
            frame_due = g_get_monotonic_time() + LONGEST_WITHOUT_FRAME_US;
            g_mutex_lock(&mail->lock);
        } else if (mail->waiting.length > 0) {
            Task *task = g_queue_pop_head(&mail->waiting);
            g_mutex_unlock(&mail->lock);
            run_task(self, task, session);
            g_mutex_lock(&mail->lock);
        } else {
            mail->idle = true;
            g_cond_broadcast(&mail->changed);
            while (mail->idle)
                g_cond_wait(&mail->changed, &mail->lock);
            frame_due = g_get_monotonic_time() + LONGEST_WITHOUT_FRAME_US;
        }
    }
    g_mutex_unlock(&mail->lock);
    g_clear_pointer(&self->closed, scu_painting_unref);
    return NULL;
}

/* --- The front end's thread --- */

/* With the lock held. */
static void notify_thread(Mailbox *mail)
{
    mail->idle = false;
    g_cond_broadcast(&mail->changed);
}

static void free_task(void *data)
{
    Task *task = data;
    if (task->job.free_data)
        task->job.free_data(task->job.data);
    g_clear_pointer(&task->job.progress, scu_progress_unref);
    g_clear_pointer(&task->after.document, scu_document_unref);
    g_clear_error(&task->error);
    g_free(task->title);
    g_free(task);
}

static void adopt_snapshot(ScuEngine *self, Task *task)
{
    Snapshot before = self->now;
    self->now = task->after;
    task->after = before;
    bool opened = before.painting != self->now.painting;
    if (opened)
        scu_loop_emit(self->loop, SCU_EVENT_OPENED);
    if (!opened && before.document == self->now.document &&
        before.undo_count == self->now.undo_count && before.redo_count == self->now.redo_count)
        return;
    self->has_flowed = task->job.flows;
    if (!self->has_flowed)
        scu_loop_emit(self->loop, SCU_EVENT_DOCUMENT);
}

void scu_engine_announce_flow(ScuEngine *self)
{
    if (!self->has_flowed)
        return;
    self->has_flowed = false;
    scu_loop_emit(self->loop, SCU_EVENT_DOCUMENT);
}

void scu_engine_report(ScuEngine *self, const GError *error)
{
    if (error && !g_error_matches(error, SCU_ERROR, SCU_ERROR_CANCELLED))
        self->failed(self->owner, error);
}

void scu_engine_forget(ScuEngine *self, const void *owner)
{
    for (GList *link = self->unfinished.head; link; link = link->next) {
        Task *task = link->data;
        if (task->job.owner == owner)
            task->job.done = NULL;
    }
}

static void finish_task(ScuEngine *self, Task *task)
{
    if (!task->job.background)
        adopt_snapshot(self, task);
    /* Only now, since a listener may have forgotten its owner. */
    g_queue_remove(&self->unfinished, task);
    if (!task->job.silent)
        scu_engine_report(self, task->error);
    if (task->job.done)
        task->job.done(task->job.owner, task->job.data, task->error);
    free_task(task);
}

static void adopt_frame(ScuEngine *self)
{
    g_mutex_lock(&self->mail.lock);
    g_autoptr(GError) error = g_steal_pointer(&self->mail.frame_error);
    g_autoptr(ScuFrame) frame = g_steal_pointer(&self->mail.frame);
    bool has_frame = self->mail.has_frame;
    self->mail.has_frame = false;
    g_mutex_unlock(&self->mail.lock);

    /* Every later frame would fail the same way: say it once. */
    if (!self->frame_failed)
        scu_engine_report(self, error);
    if (error || has_frame)
        self->frame_failed = error != NULL;
    if (!has_frame || frame == self->frame)
        return;
    g_clear_pointer(&self->frame, scu_frame_unref);
    self->frame = g_steal_pointer(&frame);
    scu_loop_emit(self->loop, SCU_EVENT_FRAME);
}

static Task *next_finished(ScuEngine *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    return g_queue_pop_head(&self->mail.finished);
}

static void collect_mail(void *engine)
{
    ScuEngine *self = engine;
    for (Task *task = next_finished(self); task; task = next_finished(self))
        finish_task(self, task);
    adopt_frame(self);
}

bool scu_engine_catch_up(ScuEngine *self, int microseconds)
{
    gint64 deadline = g_get_monotonic_time() + microseconds;
    Mailbox *mail = &self->mail;
    g_mutex_lock(&mail->lock);
    while (!mail->idle && g_cond_wait_until(&mail->changed, &mail->lock, deadline))
        continue;
    bool caught_up = mail->idle;
    g_mutex_unlock(&mail->lock);
    adopt_frame(self);
    return caught_up;
}

void scu_engine_post(ScuEngine *self, const ScuJob *job)
{
    Task *task = g_new(Task, 1);
    *task = (Task){*job, .title = g_strdup(job->title), .posted_at = scu_loop_now(self->loop)};
    task->job.title = task->title;
    if (job->progress)
        scu_progress_ref(job->progress);
    else if (job->title)
        task->job.progress = scu_progress_new();
    if (!self->thread) {
        free_task(task);
        return;
    }

    g_queue_push_tail(&self->unfinished, task);
    if (job->background) {
        g_thread_pool_push(self->background, task, NULL);
    } else {
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
        g_queue_push_tail(&self->mail.waiting, task);
        notify_thread(&self->mail);
    }
    if (job->title)
        scu_loop_emit(self->loop, SCU_EVENT_BUSY);
}

void scu_engine_set_view(ScuEngine *self, const ScuView *view)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    self->view = self->mail.view = *view;
    self->mail.frame_wanted = true;
    notify_thread(&self->mail);
}

void scu_engine_play_frame(ScuEngine *self, ScuLayerId frame)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    self->mail.playing = frame;
    self->mail.frame_wanted = true;
    notify_thread(&self->mail);
}

ScuLayerId scu_engine_played_frame(ScuEngine *self)
{
    return self->mail.playing; /* which only this thread writes */
}

void scu_engine_set_proof(ScuEngine *self, ScuProof proof)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    self->mail.proof = proof;
    self->mail.frame_wanted = true;
    notify_thread(&self->mail);
}

ScuProof scu_engine_proof(ScuEngine *self)
{
    return self->mail.proof; /* likewise */
}

void scu_engine_set_screen_profile(ScuEngine *self, GBytes *profile)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    g_bytes_unref(self->mail.screen_profile);
    self->mail.screen_profile = profile ? g_bytes_ref(profile) : NULL;
    self->mail.needs_display = self->mail.frame_wanted = true;
    notify_thread(&self->mail);
}

const ScuView *scu_engine_view(ScuEngine *self)
{
    return &self->view;
}

const ScuDocument *scu_engine_document(ScuEngine *self)
{
    return self->now.document;
}

int scu_engine_undo_count(ScuEngine *self)
{
    return self->now.undo_count;
}

int scu_engine_redo_count(ScuEngine *self)
{
    return self->now.redo_count;
}

ScuFrame *scu_engine_frame(ScuEngine *self)
{
    return self->frame;
}

const ScuJob *scu_engine_busy_with(ScuEngine *self, double *seconds)
{
    for (GList *link = self->unfinished.head; link; link = link->next) {
        const Task *task = link->data;
        *seconds = scu_loop_now(self->loop) - task->posted_at;
        if (task->title)
            return &task->job;
    }
    return NULL;
}

bool scu_engine_is_idle(ScuEngine *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    return self->unfinished.length == 0 && self->mail.idle && !self->mail.has_frame;
}

gint64 scu_engine_compose_microseconds(ScuEngine *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    return self->mail.compose_microseconds;
}

ScuDisplayStats scu_engine_display_stats(ScuEngine *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    return self->mail.stats;
}

void scu_engine_stop(ScuEngine *self)
{
    if (!self->thread)
        return;
    g_thread_pool_free(g_steal_pointer(&self->background), FALSE, TRUE);
    g_mutex_lock(&self->mail.lock);
    self->mail.stopping = true;
    notify_thread(&self->mail);
    g_mutex_unlock(&self->mail.lock);
    g_thread_join(g_steal_pointer(&self->thread));

    scu_loop_forget(self->loop, self);
    g_queue_clear(&self->mail.finished);
    g_queue_clear_full(&self->unfinished, free_task);
}

void scu_engine_free(ScuEngine *self)
{
    scu_engine_stop(self);
    g_clear_pointer(&self->now.document, scu_document_unref);
    g_clear_pointer(&self->frame, scu_frame_unref);
    g_clear_pointer(&self->mail.frame, scu_frame_unref);
    g_clear_error(&self->mail.frame_error);
    g_bytes_unref(self->mail.screen_profile);
    g_mutex_clear(&self->mail.lock);
    g_cond_clear(&self->mail.changed);
    g_free(self);
}

ScuEngine *scu_engine_new(ScuLoop *loop, ScuFailureFunc failed, void *owner)
{
    enum { BACKGROUND_THREADS = 3 };
    ScuEngine *self = g_new(ScuEngine, 1);
    *self = (ScuEngine){loop, failed, owner, .mail.needs_display = true};
    g_mutex_init(&self->mail.lock);
    g_cond_init(&self->mail.changed);
    self->background = g_thread_pool_new(run_background, self, BACKGROUND_THREADS, false, NULL);
    self->thread = g_thread_new("engine", engine_thread, self);
    return self;
}

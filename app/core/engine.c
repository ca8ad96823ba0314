/* Jobs go to the thread through a queue. Finished jobs and frames come back through a mailbox,
 * which wakes the main loop; only the newest frame is kept there. */
#include "core/engine.h"

/* With jobs always waiting, the picture is still brought up to date this often. */
enum { LONGEST_WITHOUT_FRAME_US = 12000 };

typedef struct {
    const ScuPainting *painting; /* only to tell one from the next */
    ScuDocument *document;
    int undo_count, redo_count;
} Snapshot;

typedef struct {
    StudioJob job;
    GWeakRef owner;
    char *title;
    gint64 posted_at;
    GError *error;
    Snapshot after;
} Ticket;

typedef struct {
    GMutex lock;
    GCond changed;
    GQueue waiting, finished; /* of Ticket */
    ScuView view;
    ScuLayerId playing;
    GBytes *screen_profile;
    bool needs_display;
    bool frame_wanted, resting, stopping;
    bool has_frame;
    ScuFrame *frame;
    GError *frame_error;
    ScuDisplayStats stats;
    gint64 compose_microseconds;
} Mailbox;

struct _StudioEngine {
    GObject parent;
    GThread *thread;
    GThreadPool *aside;
    GSource *wake;
    Mailbox mail;

    /* The engine's thread alone uses these. */
    ScuPainting *closed;
    bool compose_failed;

    /* The window's thread alone uses these. */
    GQueue unfinished; /* of Ticket */
    Snapshot now;
    ScuFrame *frame;
    ScuView view;
    bool frame_failed;
};

G_DEFINE_FINAL_TYPE(StudioEngine, studio_engine, G_TYPE_OBJECT)

enum { OPENED, CHANGED, FRAME, BUSY, FAILED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

/* --- The engine's thread --- */

static ScuPainting *open_painting(StudioEngine *self, ScuSession *session)
{
    ScuPainting *painting = scu_session_painting(session);
    return painting == self->closed ? NULL : painting;
}

static void run_ticket(StudioEngine *self, Ticket *ticket, ScuSession *session)
{
    bool worked = ticket->job.work(session, ticket->job.data, ticket->job.progress, &ticket->error);
    if (worked && ticket->job.closes && open_painting(self, session)) {
        g_clear_pointer(&self->closed, scu_painting_unref);
        self->closed = scu_painting_ref(scu_session_painting(session));
    }
    ScuPainting *painting = session ? open_painting(self, session) : NULL;
    if (painting)
        ticket->after =
            (Snapshot){painting, scu_document_ref(scu_painting_document(painting)),
                       scu_painting_undo_count(painting), scu_painting_redo_count(painting)};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    g_queue_push_tail(&self->mail.finished, ticket);
    self->mail.frame_wanted |= session != NULL;
    g_source_set_ready_time(self->wake, 0);
}

static void run_aside(void *ticket, void *self)
{
    run_ticket(self, ticket, NULL);
}

static void compose(StudioEngine *self, ScuDisplay *display, ScuSession *session,
                    const ScuView *view)
{
    ScuPainting *painting = open_painting(self, session);
    GError *error = NULL;
    ScuFrame *frame = NULL;
    gint64 start = g_get_monotonic_time();
    if (painting && view->width > 1)
        frame = scu_display_update(display, painting, view, &error);

    Mailbox *mail = &self->mail;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mail->lock);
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
    g_source_set_ready_time(self->wake, 0);
}

static void *engine_thread(void *data)
{
    StudioEngine *self = data;
    Mailbox *mail = &self->mail;
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(ScuDisplay) display = NULL;
    gint64 frame_due = 0;

    g_mutex_lock(&mail->lock);
    while (!mail->stopping || mail->waiting.length > 0) {
        bool overdue = g_get_monotonic_time() > frame_due;
        if (mail->frame_wanted && !mail->stopping && (mail->waiting.length == 0 || overdue)) {
            ScuView view = mail->view;
            if (mail->needs_display) {
                g_clear_pointer(&display, scu_display_free);
                display = scu_display_new(&(ScuDisplayOptions){.profile = mail->screen_profile});
                mail->needs_display = false;
            }
            scu_display_play_frame(display, mail->playing);
            mail->frame_wanted = false;
            g_mutex_unlock(&mail->lock);
            compose(self, display, session, &view);
            frame_due = g_get_monotonic_time() + LONGEST_WITHOUT_FRAME_US;
            g_mutex_lock(&mail->lock);
        } else if (mail->waiting.length > 0) {
            Ticket *ticket = g_queue_pop_head(&mail->waiting);
            g_mutex_unlock(&mail->lock);
            run_ticket(self, ticket, session);
            g_mutex_lock(&mail->lock);
        } else {
            mail->resting = true;
            g_cond_broadcast(&mail->changed);
            while (mail->resting)
                g_cond_wait(&mail->changed, &mail->lock);
            frame_due = g_get_monotonic_time() + LONGEST_WITHOUT_FRAME_US;
        }
    }
    g_mutex_unlock(&mail->lock);
    g_clear_pointer(&self->closed, scu_painting_unref);
    return NULL;
}

/* --- The window's thread --- */

/* With the lock held. */
static void rouse(Mailbox *mail)
{
    mail->resting = false;
    g_cond_broadcast(&mail->changed);
}

static void free_ticket(void *data)
{
    Ticket *ticket = data;
    if (ticket->job.free_data)
        ticket->job.free_data(ticket->job.data);
    g_clear_pointer(&ticket->job.progress, scu_progress_unref);
    g_clear_pointer(&ticket->after.document, scu_document_unref);
    g_weak_ref_clear(&ticket->owner);
    g_clear_error(&ticket->error);
    g_free(ticket->title);
    g_free(ticket);
}

static void adopt_snapshot(StudioEngine *self, Ticket *ticket)
{
    Snapshot before = self->now;
    self->now = ticket->after;
    ticket->after = before;
    bool opened = before.painting != self->now.painting;
    if (opened)
        g_signal_emit(self, signals[OPENED], 0);
    if (opened || before.document != self->now.document ||
        before.undo_count != self->now.undo_count || before.redo_count != self->now.redo_count)
        g_signal_emit(self, signals[CHANGED], 0);
}

static void finish_ticket(StudioEngine *self, Ticket *ticket)
{
    g_queue_remove(&self->unfinished, ticket);
    if (!ticket->job.aside)
        adopt_snapshot(self, ticket);
    const GError *error = ticket->error;
    if (error && !ticket->job.silent && !g_error_matches(error, SCU_ERROR, SCU_ERROR_CANCELLED))
        g_signal_emit(self, signals[FAILED], 0, error->message);
    g_autoptr(GObject) owner = g_weak_ref_get(&ticket->owner);
    if (ticket->job.done && (owner || !ticket->job.owner))
        ticket->job.done(owner, ticket->job.data, error);
    free_ticket(ticket);
}

static void adopt_frame(StudioEngine *self)
{
    g_mutex_lock(&self->mail.lock);
    g_autoptr(GError) error = g_steal_pointer(&self->mail.frame_error);
    g_autoptr(ScuFrame) frame = g_steal_pointer(&self->mail.frame);
    bool has_frame = self->mail.has_frame;
    self->mail.has_frame = false;
    g_mutex_unlock(&self->mail.lock);

    /* Every later frame would fail the same way: say it once. */
    if (error && !self->frame_failed)
        g_signal_emit(self, signals[FAILED], 0, error->message);
    if (error || has_frame)
        self->frame_failed = error != NULL;
    if (!has_frame || frame == self->frame)
        return;
    g_clear_pointer(&self->frame, scu_frame_unref);
    self->frame = g_steal_pointer(&frame);
    g_signal_emit(self, signals[FRAME], 0);
}

static Ticket *next_finished(StudioEngine *self)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    return g_queue_pop_head(&self->mail.finished);
}

static gboolean collect_mail(GSource *source, G_GNUC_UNUSED GSourceFunc callback, void *data)
{
    g_autoptr(StudioEngine) self = g_object_ref(data);
    g_source_set_ready_time(source, -1);
    for (Ticket *ticket = next_finished(self); ticket; ticket = next_finished(self))
        finish_ticket(self, ticket);
    adopt_frame(self);
    return G_SOURCE_CONTINUE;
}

bool studio_engine_catch_up(StudioEngine *self, int microseconds)
{
    gint64 deadline = g_get_monotonic_time() + microseconds;
    Mailbox *mail = &self->mail;
    g_mutex_lock(&mail->lock);
    while (!mail->resting && g_cond_wait_until(&mail->changed, &mail->lock, deadline))
        continue;
    bool caught_up = mail->resting;
    g_mutex_unlock(&mail->lock);
    adopt_frame(self);
    return caught_up;
}

void studio_engine_post(StudioEngine *self, const StudioJob *job)
{
    Ticket *ticket = g_new(Ticket, 1);
    *ticket = (Ticket){*job, .title = g_strdup(job->title), .posted_at = g_get_monotonic_time()};
    g_weak_ref_init(&ticket->owner, job->owner);
    ticket->job.title = ticket->title;
    if (job->progress)
        scu_progress_ref(job->progress);
    else if (job->title)
        ticket->job.progress = scu_progress_new();
    if (!self->thread) {
        free_ticket(ticket);
        return;
    }

    g_queue_push_tail(&self->unfinished, ticket);
    if (job->aside) {
        g_thread_pool_push(self->aside, ticket, NULL);
    } else {
        G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
        g_queue_push_tail(&self->mail.waiting, ticket);
        rouse(&self->mail);
    }
    if (job->title)
        g_signal_emit(self, signals[BUSY], 0);
}

void studio_engine_set_view(StudioEngine *self, const ScuView *view)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    self->view = self->mail.view = *view;
    self->mail.frame_wanted = true;
    rouse(&self->mail);
}

void studio_engine_play_frame(StudioEngine *self, ScuLayerId frame)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    self->mail.playing = frame;
    self->mail.frame_wanted = true;
    rouse(&self->mail);
}

void studio_engine_set_screen_profile(StudioEngine *self, GBytes *profile)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    g_bytes_unref(self->mail.screen_profile);
    self->mail.screen_profile = profile ? g_bytes_ref(profile) : NULL;
    self->mail.needs_display = self->mail.frame_wanted = true;
    rouse(&self->mail);
}

const ScuView *studio_engine_view(StudioEngine *self)
{
    return &self->view;
}

const ScuDocument *studio_engine_document(StudioEngine *self)
{
    return self->now.document;
}

int studio_engine_undo_count(StudioEngine *self)
{
    return self->now.undo_count;
}

int studio_engine_redo_count(StudioEngine *self)
{
    return self->now.redo_count;
}

ScuFrame *studio_engine_frame(StudioEngine *self)
{
    return self->frame;
}

const StudioJob *studio_engine_busy_with(StudioEngine *self, double *seconds)
{
    for (GList *link = self->unfinished.head; link; link = link->next) {
        const Ticket *ticket = link->data;
        *seconds = (double)(g_get_monotonic_time() - ticket->posted_at) / G_USEC_PER_SEC;
        if (ticket->title)
            return &ticket->job;
    }
    return NULL;
}

bool studio_engine_is_idle(StudioEngine *self)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    return self->unfinished.length == 0 && self->mail.resting && !self->mail.has_frame;
}

gint64 studio_engine_compose_microseconds(StudioEngine *self)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    return self->mail.compose_microseconds;
}

ScuDisplayStats studio_engine_display_stats(StudioEngine *self)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mail.lock);
    return self->mail.stats;
}

void studio_engine_stop(StudioEngine *self)
{
    if (!self->thread)
        return;
    g_thread_pool_free(g_steal_pointer(&self->aside), FALSE, TRUE);
    g_mutex_lock(&self->mail.lock);
    self->mail.stopping = true;
    rouse(&self->mail);
    g_mutex_unlock(&self->mail.lock);
    g_thread_join(g_steal_pointer(&self->thread));

    g_source_destroy(self->wake);
    g_queue_clear(&self->mail.finished);
    g_queue_clear_full(&self->unfinished, free_ticket);
}

static void finalize(GObject *object)
{
    StudioEngine *self = STUDIO_ENGINE(object);
    studio_engine_stop(self);
    g_source_unref(self->wake);
    g_clear_pointer(&self->now.document, scu_document_unref);
    g_clear_pointer(&self->frame, scu_frame_unref);
    g_clear_pointer(&self->mail.frame, scu_frame_unref);
    g_clear_error(&self->mail.frame_error);
    g_bytes_unref(self->mail.screen_profile);
    g_mutex_clear(&self->mail.lock);
    g_cond_clear(&self->mail.changed);
    G_OBJECT_CLASS(studio_engine_parent_class)->finalize(object);
}

static void studio_engine_class_init(StudioEngineClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    static const char *const names[] = {"opened", "changed", "frame", "busy", "failed"};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, i == FAILED, G_TYPE_STRING);
}

static void studio_engine_init(StudioEngine *self)
{
    enum { ASIDE_THREADS = 3 };
    static GSourceFuncs wake_functions = {.dispatch = collect_mail};
    self->wake = g_source_new(&wake_functions, sizeof(GSource));
    g_source_set_callback(self->wake, NULL, self, NULL);
    g_source_attach(self->wake, NULL);
    g_mutex_init(&self->mail.lock);
    g_cond_init(&self->mail.changed);
    self->mail.needs_display = true;
    self->aside = g_thread_pool_new(run_aside, self, ASIDE_THREADS, FALSE, NULL);
    self->thread = g_thread_new("engine", engine_thread, self);
}

StudioEngine *studio_engine_new(void)
{
    return g_object_new(studio_engine_get_type(), NULL);
}

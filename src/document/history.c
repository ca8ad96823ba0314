#include "document/history.h"

#include "base/error.h"

/* So many saved steps stay in memory, and with them their tiles, so that undo finds them warm. */
enum { WARM_STEPS = 32 };

struct ScuHistory {
    GMutex lock;
    ScuTimeline *now;
};

static void unref_change(void *change)
{
    scu_change_unref(change);
}

ScuTimeline *scu_timeline_new(const ScuDocument *document)
{
    ScuTimeline *timeline = g_new(ScuTimeline, 1);
    *timeline = (ScuTimeline){scu_document_ref(document),
                              {g_ref_string_new(""), g_ref_string_new("{}"), SCU_DEFAULT_TIMELAPSE},
                              .changes = g_ptr_array_new_with_free_func(unref_change)};
    return timeline;
}

void scu_timeline_free(ScuTimeline *timeline)
{
    scu_document_unref(timeline->document);
    g_ref_string_release(timeline->settings.memo);
    g_ref_string_release(timeline->settings.unknown);
    scu_unfinished_unref(timeline->unfinished);
    g_ptr_array_unref(timeline->changes);
    g_free(timeline);
}

ScuChange *scu_timeline_change(const ScuTimeline *timeline, int step)
{
    bool is_held = step >= timeline->held && step < timeline->end;
    return is_held ? timeline->changes->pdata[step - timeline->held] : NULL;
}

ScuHistory *scu_history_new(ScuTimeline *taken)
{
    ScuHistory *history = g_new(ScuHistory, 1);
    g_mutex_init(&history->lock);
    history->now = taken;
    return history;
}

void scu_history_free(ScuHistory *history)
{
    scu_timeline_free(history->now);
    g_mutex_clear(&history->lock);
    g_free(history);
}

static void *ref_change(const void *change, G_GNUC_UNUSED void *data)
{
    return scu_change_ref((ScuChange *)change);
}

ScuTimeline *scu_history_snapshot(ScuHistory *history)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    ScuTimeline *copy = g_memdup2(history->now, sizeof *copy);
    scu_document_ref(copy->document);
    g_ref_string_acquire(copy->settings.memo);
    g_ref_string_acquire(copy->settings.unknown);
    scu_unfinished_ref(copy->unfinished);
    copy->changes = g_ptr_array_copy(copy->changes, ref_change, NULL);
    return copy;
}

uint64_t scu_history_version(ScuHistory *history)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    return history->now->version;
}

void scu_history_count(ScuHistory *history, int *undo_steps, int *redo_steps)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    *undo_steps = history->now->position - history->now->first;
    *redo_steps = history->now->end - history->now->position;
}

char *scu_history_memo(ScuHistory *history)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    return g_strdup(history->now->settings.memo);
}

void scu_history_set_memo(ScuHistory *history, const char *memo)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    if (g_str_equal(memo, history->now->settings.memo))
        return;
    g_ref_string_release(history->now->settings.memo);
    history->now->settings.memo = g_ref_string_new(memo);
    history->now->version++;
}

ScuTimelapseSettings scu_history_timelapse(ScuHistory *history)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    return history->now->settings.timelapse;
}

void scu_history_set_timelapse(ScuHistory *history, ScuTimelapseSettings timelapse)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    ScuTimelapseSettings *own = &history->now->settings.timelapse;
    history->now->version +=
        own->enabled != timelapse.enabled || own->budget_mb != timelapse.budget_mb;
    *own = timelapse;
}

ScuUnfinished *scu_history_unfinished(ScuHistory *history)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    return scu_unfinished_ref(history->now->unfinished);
}

bool scu_history_set_unfinished(ScuHistory *history, ScuUnfinished *taken)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    g_autoptr(ScuUnfinished) old = history->now->unfinished;
    history->now->unfinished = taken;
    history->now->version += old || taken;
    return old || taken;
}

static void set_document(ScuTimeline *timeline, const ScuDocument *document)
{
    g_autoptr(ScuDocument) old = timeline->document;
    timeline->document = scu_document_ref(document);
    g_clear_pointer(&timeline->unfinished, scu_unfinished_unref);
    timeline->version++;
}

/* Takes a change, or NULL, in place of all from the position on. */
static void replace_redo_steps(ScuTimeline *timeline, ScuChange *taken)
{
    timeline->kept = MIN(timeline->kept, timeline->position);
    timeline->held = MIN(timeline->held, timeline->position);
    g_ptr_array_set_size(timeline->changes, timeline->position - timeline->held);
    if (taken)
        g_ptr_array_add(timeline->changes, taken);
    timeline->end = timeline->position += taken != NULL;
}

void scu_history_advance(ScuHistory *history, const ScuDocument *document, ScuChange *taken)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    ScuTimeline *now = history->now;
    set_document(now, document);
    if (!taken)
        return;
    taken->is_not_filmed = !now->settings.timelapse.enabled;
    replace_redo_steps(now, taken);
}

static ScuChange *get_change(const ScuTimeline *timeline, int step, ScuStepLoader load,
                             void *context, GError **error)
{
    ScuChange *change = scu_timeline_change(timeline, step);
    return change ? scu_change_ref(change) : load(context, step, error);
}

bool scu_history_amend(ScuHistory *history, const ScuDocument *document, ScuStepLoader load,
                       void *context, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    ScuTimeline *now = history->now;
    ScuChange *extended = NULL;
    if (now->position > now->first) {
        g_autoptr(ScuChange) last = get_change(now, now->position - 1, load, context, error);
        extended = last ? scu_change_extend(last, now->document, document, error) : NULL;
        if (!extended)
            return false;
        now->position--;
    }
    replace_redo_steps(now, extended);
    set_document(now, document);
    return true;
}

ScuDocument *scu_history_travel(ScuHistory *history, int steps, ScuStepLoader load, void *context,
                                GError **error)
{
    /* Held throughout, so that no step on the way is forgotten. */
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    ScuTimeline *now = history->now;
    int goal = now->position + CLAMP(steps, now->first - now->position, now->end - now->position);
    bool back = steps < 0;
    if (goal == now->position)
        return scu_document_ref(now->document);
    g_auto(ScuReplay) replay = scu_replay_begin(now->document);
    for (int state = now->position; state != goal; state += back ? -1 : 1) {
        g_autoptr(ScuChange) change = get_change(now, state - back, load, context, error);
        if (!change || !scu_replay_step(&replay, change, back, error))
            return NULL;
    }
    ScuDocument *reached = scu_replay_end(&replay, error);
    if (reached) {
        now->position = goal;
        set_document(now, reached);
    }
    return reached;
}

ScuChange *scu_history_change(ScuHistory *history, int index, ScuStepLoader load, void *context,
                              GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    const ScuTimeline *now = history->now;
    if (index >= 0 && index < now->end - now->first)
        return get_change(now, now->first + index, load, context, error);
    scu_set_error(error, SCU_ERROR_NOT_FOUND, "There is no step %d", index);
    return NULL;
}

static void let_go_before(ScuTimeline *timeline, int step)
{
    if (step <= timeline->held)
        return;
    g_ptr_array_remove_range(timeline->changes, 0, step - timeline->held);
    timeline->held = step;
}

void scu_timeline_forget(ScuTimeline *timeline, int first)
{
    timeline->first = MAX(timeline->first, first);
    let_go_before(timeline, first);
}

void scu_history_mark_kept(ScuHistory *history, const ScuTimeline *saved)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    ScuTimeline *now = history->now;
    /* The painter may have undone some and gone another way since. */
    while (now->kept < now->end &&
           scu_timeline_change(now, now->kept) == scu_timeline_change(saved, now->kept))
        now->kept++;
    let_go_before(now, now->kept - WARM_STEPS);
}

bool scu_history_forget(ScuHistory *history, int first)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&history->lock);
    ScuTimeline *now = history->now;
    if (now->position < first || now->kept < first)
        return false;
    scu_timeline_forget(now, first);
    return true;
}

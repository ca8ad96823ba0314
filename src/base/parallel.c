#include "base/parallel.h"

#include "base/progress.h"
#include "base/system.h"
#include "base/workers.h"

#include <stdatomic.h>

static atomic_int thread_count;

static int default_thread_count(void)
{
    const char *asked = g_getenv("SCUMBLE_THREADS");
    guint64 count;
    if (asked && g_ascii_string_to_unsigned(asked, 10, 1, SCU_MAX_THREADS, &count, NULL))
        return (int)count;
    if (asked)
        g_message("Ignoring SCUMBLE_THREADS: it must be from 1 to %d", SCU_MAX_THREADS);
    return MIN(scu_usable_cores(), SCU_MAX_THREADS);
}

int scu_thread_count(void)
{
    if (thread_count == 0)
        thread_count = default_thread_count();
    return thread_count;
}

void scu_set_thread_count(int count)
{
    thread_count = CLAMP(count, 0, SCU_MAX_THREADS);
}

void scu_parallel_for(size_t count, void (*body)(void *context, size_t index), void *context)
{
    int threads = scu_thread_count();
    if (threads > 1 && count > 1 && !scu_workers_in_loop()) {
        scu_workers_run(threads, count, body, context);
        return;
    }
    for (size_t index = 0; index < count; index++)
        body(context, index);
}

typedef struct {
    ScuTask task;
    void *context;
    ScuProgress *progress;
    size_t count;
    atomic_size_t done;
    _Atomic(GError *) first_error;
} Attempt;

static void attempt_one(void *context, size_t index)
{
    Attempt *attempt = context;
    if (attempt->first_error)
        return;
    GError *error = NULL;
    if (attempt->task(attempt->context, index, &error) && attempt->progress)
        scu_progress_report(attempt->progress, (double)++attempt->done / attempt->count, &error);
    GError *none = NULL;
    if (error && !atomic_compare_exchange_strong(&attempt->first_error, &none, error))
        g_error_free(error);
}

bool scu_parallel_try(size_t count, ScuTask task, void *context, ScuProgress *progress,
                      GError **error)
{
    if (!scu_progress_check(progress, error))
        return false;
    Attempt attempt = {.task = task, .context = context, .progress = progress, .count = count};
    scu_parallel_for(count, attempt_one, &attempt);
    if (!attempt.first_error)
        return true;
    g_propagate_error(error, attempt.first_error);
    return false;
}

#include "base/progress.h"

#include "base/error.h"

#include <stdatomic.h>

struct ScuProgress {
    _Atomic double fraction;
    atomic_bool cancelled;
    ScuProgress *whole;
    double from, to;
};

ScuProgress *scu_progress_new(void)
{
    return g_atomic_rc_box_new0(ScuProgress);
}

ScuProgress *scu_progress_ref(ScuProgress *progress)
{
    return progress ? g_atomic_rc_box_acquire(progress) : NULL;
}

static void clear(void *data)
{
    scu_progress_unref(((ScuProgress *)data)->whole);
}

void scu_progress_unref(ScuProgress *progress)
{
    if (progress)
        g_atomic_rc_box_release_full(progress, clear);
}

ScuProgress *scu_progress_stage(ScuProgress *whole, double from, double to)
{
    if (!whole)
        return NULL;
    ScuProgress *stage = scu_progress_new();
    stage->whole = scu_progress_ref(whole);
    stage->from = from;
    stage->to = to;
    return stage;
}

void scu_progress_cancel(ScuProgress *progress)
{
    if (progress)
        progress->cancelled = true;
}

double scu_progress_fraction(const ScuProgress *progress)
{
    return progress ? progress->fraction : 0;
}

bool scu_progress_check(const ScuProgress *progress, GError **error)
{
    for (; progress; progress = progress->whole) {
        if (progress->cancelled)
            return scu_fail(error, SCU_ERROR_CANCELLED, "Cancelled");
    }
    return true;
}

bool scu_progress_report(ScuProgress *progress, double fraction, GError **error)
{
    for (ScuProgress *part = progress; part; part = part->whole) {
        double seen = part->fraction;
        while (seen < fraction && !atomic_compare_exchange_weak(&part->fraction, &seen, fraction))
            continue;
        fraction = part->from + fraction * (part->to - part->from);
    }
    return scu_progress_check(progress, error);
}

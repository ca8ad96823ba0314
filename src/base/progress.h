/* The working side of ScuProgress. Every function takes NULL, and is thread-safe. */
#pragma once

#include <scumble/core.h>

/* False, with SCU_ERROR_CANCELLED, once the watcher has cancelled. */
bool scu_progress_check(const ScuProgress *progress, GError **error);

/* Reports how much of the work is done, then checks. */
bool scu_progress_report(ScuProgress *progress, double fraction, GError **error);

/* A new progress for one stage of the work, whose 0 to 1 is `from` to `to` of the whole. */
ScuProgress *scu_progress_stage(ScuProgress *whole, double from, double to);

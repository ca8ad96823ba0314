/* What is done to the file in a turn, whatever other programs have done to it. Only a turn changes
 * the path, the file or the settings, so it reads them without the lock. */
#pragma once

#include "store/turns.h"

/* `path` is resolved. */
bool scu_turn_save(ScuStore *store, const char *path, ScuSaving saving, GError **error);
/* The same to the present path. A failure is kept for the painter, and tried again later. */
bool scu_turn_autosave(ScuStore *store, bool then_merge, GError **error);
bool scu_turn_merge(ScuStore *store, GError **error);
void scu_turn_schedule_merge(ScuStore *store);
void scu_turn_end_writing(ScuStore *store);
/* A path with no file is left alone, since a sync client may be about to fill it, and so is a file
 * that is still being written. */
bool scu_turn_finds_other_version(ScuStore *store);

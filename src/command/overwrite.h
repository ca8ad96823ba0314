/* The one rule for which files a command may replace. Without "overwrite", it spares
 * - a .scumble file that holds another painting, or history that the new file would lack;
 * - another program's layered file, unless it is an unchanged export of this painting;
 * - the file that the painting was opened from, unless the new one loses nothing of it;
 * - a file whose name the caller did not give, or that a .scumble file would replace, unless the
 * session wrote it. A confined session never replaces a file that it has not opened or written. */
#pragma once

#include "command/command.h"
#include "exchange/series.h"

extern const ScuField scu_overwrite_fields[];

/* Runs a command's handler, with the rule applied to its `output`. */
bool scu_overwrite_guard(ScuCall *call, GError **error);

/* For a command that names its files itself: before it writes or removes any, and after each. The
 * check covers the session's folders too. */
bool scu_overwrite_check(const ScuCall *call, const char *path, GError **error);
bool scu_overwrite_check_series(const ScuCall *call, const ScuSeries *series, GError **error);
void scu_overwrite_note_written(const ScuCall *call, const char *path);

/* The session's painting has just come from that file, `whole` or with losses. */
void scu_overwrite_note_opened(ScuSession *session, const char *path, bool whole);

/* Scumble 0.1 did not start a log with its file's header page, so whether one of its logs belongs
 * to a file has to be told from what the two hold. */
#pragma once

#include "store/log.h"

/* `file` is the storage of the file at that path. It may read all of both. */
bool scu_old_log_belongs_to(const ScuLog *log, ScuStorage file, const char *path);

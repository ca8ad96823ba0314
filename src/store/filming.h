/* Keeps a file's time-lapse up with its history, and within its budget, a slice at a time.
 *
 * Over the budget, the spacing of the frames is doubled as often as it takes, and the frames within
 * each new space are merged into one. The frames to come get the same spacing, so the time-lapse
 * keeps one pace from its start to its end. */
#pragma once

#include "store/writer.h"

/* How many states up to the present still have to be filmed. */
int scu_film_backlog(const ScuWriter *writer);
bool scu_film_needs_thinning(const ScuWriter *writer);

/* Each of these commits a transaction or gets nearer to one. False if it failed. */
bool scu_film_next_state(ScuWriter *writer);
bool scu_film_thin(ScuWriter *writer);

/* Within a transaction, drops the frames of the states after one. */
bool scu_film_cut(ScuWriter *writer, ScuHeader *header, int state, GError **error);
/* Within a transaction, gives a new file the frames of another. */
bool scu_film_copy(ScuRows *rows, ScuHeader *header, const ScuSource *source, GError **error);

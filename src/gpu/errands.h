/* A thread that runs errands in order. The card's context lives on one, so that it never disturbs a
 * context of the caller's, and so that GL can work while the caller does. One thread at a time may
 * send errands. */
#pragma once

#include <scumble/core.h>

typedef bool (*ScuErrand)(void *context, GError **error);

typedef struct ScuErrands ScuErrands;

ScuErrands *scu_errands_new(void);
/* Waits for those that are left. */
void scu_errands_free(ScuErrands *errands);

void scu_errands_send(ScuErrands *errands, ScuErrand errand, void *context);
bool scu_errands_are_done(ScuErrands *errands);
/* Until all are done. It gives the first error since the last wait. */
bool scu_errands_wait(ScuErrands *errands, GError **error);

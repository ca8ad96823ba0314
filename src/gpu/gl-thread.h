/* A thread that runs tasks in order. The card's context lives on one, so that it never disturbs a
 * context of the caller's, and so that GL can work while the caller does. One thread at a time may
 * post tasks. */
#pragma once

#include <scumble/core.h>

typedef bool (*ScuGlTask)(void *context, GError **error);

typedef struct ScuGlThread ScuGlThread;

ScuGlThread *scu_gl_thread_new(void);
/* Waits for those that are left. */
void scu_gl_thread_free(ScuGlThread *thread);

void scu_gl_thread_post(ScuGlThread *thread, ScuGlTask task, void *context);
bool scu_gl_thread_is_idle(ScuGlThread *thread);
/* Until all are done. It gives the first error since the last wait. */
bool scu_gl_thread_wait(ScuGlThread *thread, GError **error);

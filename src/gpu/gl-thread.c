#include "gpu/gl-thread.h"

typedef struct {
    ScuGlTask run;
    void *context;
} Call;

struct ScuGlThread {
    GThreadPool *pool;
    GMutex lock;
    GCond done;
    int pending;
    GError *error;
};

static void run_call(void *data, void *shared)
{
    g_autofree Call *call = data;
    ScuGlThread *thread = shared;
    g_autoptr(GError) error = NULL;
    call->run(call->context, &error);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&thread->lock);
    if (!thread->error)
        thread->error = g_steal_pointer(&error);
    if (--thread->pending == 0)
        g_cond_signal(&thread->done);
}

ScuGlThread *scu_gl_thread_new(void)
{
    ScuGlThread *thread = g_new0(ScuGlThread, 1);
    g_mutex_init(&thread->lock);
    g_cond_init(&thread->done);
    thread->pool = g_thread_pool_new(run_call, thread, 1, true, NULL);
    return thread;
}

void scu_gl_thread_free(ScuGlThread *thread)
{
    g_thread_pool_free(thread->pool, false, true);
    g_clear_error(&thread->error);
    g_cond_clear(&thread->done);
    g_mutex_clear(&thread->lock);
    g_free(thread);
}

void scu_gl_thread_post(ScuGlThread *thread, ScuGlTask task, void *context)
{
    g_mutex_lock(&thread->lock);
    thread->pending++;
    g_mutex_unlock(&thread->lock);
    g_thread_pool_push(thread->pool, g_memdup2(&(Call){task, context}, sizeof(Call)), NULL);
}

bool scu_gl_thread_is_idle(ScuGlThread *thread)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&thread->lock);
    return thread->pending == 0;
}

bool scu_gl_thread_wait(ScuGlThread *thread, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&thread->lock);
    while (thread->pending > 0)
        g_cond_wait(&thread->done, &thread->lock);
    if (!thread->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&thread->error));
    return false;
}

#include "gpu/errands.h"

typedef struct {
    ScuErrand run;
    void *context;
} Order;

struct ScuErrands {
    GThreadPool *thread;
    GMutex lock;
    GCond done;
    int pending;
    GError *error;
};

static void run_order(void *data, void *shared)
{
    g_autofree Order *order = data;
    ScuErrands *errands = shared;
    g_autoptr(GError) error = NULL;
    order->run(order->context, &error);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&errands->lock);
    if (!errands->error)
        errands->error = g_steal_pointer(&error);
    if (--errands->pending == 0)
        g_cond_signal(&errands->done);
}

ScuErrands *scu_errands_new(void)
{
    ScuErrands *errands = g_new0(ScuErrands, 1);
    g_mutex_init(&errands->lock);
    g_cond_init(&errands->done);
    errands->thread = g_thread_pool_new(run_order, errands, 1, true, NULL);
    return errands;
}

void scu_errands_free(ScuErrands *errands)
{
    g_thread_pool_free(errands->thread, false, true);
    g_clear_error(&errands->error);
    g_cond_clear(&errands->done);
    g_mutex_clear(&errands->lock);
    g_free(errands);
}

void scu_errands_send(ScuErrands *errands, ScuErrand errand, void *context)
{
    g_mutex_lock(&errands->lock);
    errands->pending++;
    g_mutex_unlock(&errands->lock);
    g_thread_pool_push(errands->thread, g_memdup2(&(Order){errand, context}, sizeof(Order)), NULL);
}

bool scu_errands_are_done(ScuErrands *errands)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&errands->lock);
    return errands->pending == 0;
}

bool scu_errands_wait(ScuErrands *errands, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&errands->lock);
    while (errands->pending > 0)
        g_cond_wait(&errands->done, &errands->lock);
    if (!errands->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&errands->error));
    return false;
}

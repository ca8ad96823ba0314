/* ThreadSanitizer cannot see into GLib's locks, queues and counts, which are not built for it.
 * These stand in front of them, for us and for libvips, and tell it what they put in order. */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* The library's own function of that name. */
#define REAL(name)                                                                                 \
    __extension__({                                                                                \
        static void *_Atomic found;                                                                \
        if (!found)                                                                                \
            found = dlsym(RTLD_NEXT, #name);                                                       \
        (__typeof__(name) *)found;                                                                 \
    })

/* Both orders what came before it and sees what others did before theirs. */
#define BETWEEN(address, call) (__tsan_release(address), (call), __tsan_acquire(address))

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
const char *__tsan_default_options(void);
const char *__tsan_default_options(void)
{
    return "ignore_noninstrumented_modules=1";
}

void g_mutex_lock(GMutex *mutex)
{
    REAL(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

gboolean g_mutex_trylock(GMutex *mutex)
{
    gboolean locked = REAL(g_mutex_trylock)(mutex);
    if (locked)
        __tsan_acquire(mutex);
    return locked;
}

void g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_async_queue_push(GAsyncQueue *queue, gpointer data)
{
    __tsan_release(data);
    REAL(g_async_queue_push)(queue, data);
}

static void *received(void *data)
{
    if (data)
        __tsan_acquire(data);
    return data;
}

gpointer g_async_queue_pop(GAsyncQueue *queue)
{
    return received(REAL(g_async_queue_pop)(queue));
}

gpointer g_async_queue_try_pop(GAsyncQueue *queue)
{
    return received(REAL(g_async_queue_try_pop)(queue));
}

gpointer g_async_queue_timeout_pop(GAsyncQueue *queue, guint64 timeout)
{
    return received(REAL(g_async_queue_timeout_pop)(queue, timeout));
}

/* What a thread pool was made with. It is never freed, as tasks may outlive the pool. */
typedef struct {
    GFunc function;
    void *shared;
} PoolWork;

static void run_pool_task(void *data, void *pool_work)
{
    PoolWork *work = pool_work;
    received(data);
    work->function(data, work->shared);
    __tsan_release(work);
}

GThreadPool *g_thread_pool_new(GFunc function, gpointer shared, gint threads, gboolean exclusive,
                               GError **error)
{
    PoolWork *work = g_memdup2(&(PoolWork){function, shared}, sizeof *work);
    return REAL(g_thread_pool_new)(run_pool_task, work, threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error)
{
    __tsan_release(data);
    return REAL(g_thread_pool_push)(pool, data, error);
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait)
{
    void *work = pool->user_data;
    REAL(g_thread_pool_free)(pool, immediate, wait);
    __tsan_acquire(work);
}

void g_cond_wait(GCond *condition, GMutex *mutex)
{
    BETWEEN(mutex, REAL(g_cond_wait)(condition, mutex));
}

gboolean g_cond_wait_until(GCond *condition, GMutex *mutex, gint64 end)
{
    gboolean signalled;
    BETWEEN(mutex, signalled = REAL(g_cond_wait_until)(condition, mutex, end));
    return signalled;
}

gboolean(g_once_init_enter)(volatile void *location)
{
    gboolean is_first;
    BETWEEN((void *)location, is_first = REAL(g_once_init_enter)(location));
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    BETWEEN((void *)location, REAL(g_once_init_leave)(location, result));
}

gboolean g_atomic_ref_count_dec(gatomicrefcount *count)
{
    gboolean was_last;
    BETWEEN(count, was_last = REAL(g_atomic_ref_count_dec)(count));
    return was_last;
}

gboolean g_atomic_ref_count_compare(gatomicrefcount *count, int value)
{
    gboolean is_equal;
    BETWEEN(count, is_equal = REAL(g_atomic_ref_count_compare)(count, value));
    return is_equal;
}

static _Thread_local GDestroyNotify clear_box;

static void acquire_and_clear(void *box)
{
    __tsan_acquire(box);
    clear_box(box);
}

void g_atomic_rc_box_release_full(void *box, GDestroyNotify clear)
{
    __tsan_release(box);
    clear_box = clear;
    REAL(g_atomic_rc_box_release_full)(box, acquire_and_clear);
}

/* ThreadSanitizer cannot see into GLib's locks and counts or libgomp's teams, which are not built
 * for it. The linker sends those calls here, where it is told what they put in order. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses) */
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

/* Both orders what came before it and sees what others did before theirs. */
#define BETWEEN(address, call) (__tsan_release(address), (call), __tsan_acquire(address))

const char *__tsan_default_options(void);
const char *__tsan_default_options(void)
{
    return "ignore_noninstrumented_modules=1";
}

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *condition, GMutex *mutex)
{
    BETWEEN(mutex, __real_g_cond_wait(condition, mutex));
}

WRAP(gboolean, g_cond_wait_until, GCond *condition, GMutex *mutex, gint64 end)
{
    gboolean signalled;
    BETWEEN(mutex, signalled = __real_g_cond_wait_until(condition, mutex, end));
    return signalled;
}

WRAP(gboolean, g_once_init_enter, volatile void *location)
{
    gboolean is_first;
    BETWEEN((void *)location, is_first = __real_g_once_init_enter(location));
    return is_first;
}

WRAP(void, g_once_init_leave, volatile void *location, gsize result)
{
    BETWEEN((void *)location, __real_g_once_init_leave(location, result));
}

WRAP(gboolean, g_atomic_ref_count_dec, gatomicrefcount *count)
{
    gboolean was_last;
    BETWEEN(count, was_last = __real_g_atomic_ref_count_dec(count));
    return was_last;
}

WRAP(gboolean, g_atomic_ref_count_compare, gatomicrefcount *count, int value)
{
    gboolean is_equal;
    BETWEEN(count, is_equal = __real_g_atomic_ref_count_compare(count, value));
    return is_equal;
}

static _Thread_local GDestroyNotify clear_box;

static void acquire_and_clear(void *box)
{
    __tsan_acquire(box);
    clear_box(box);
}

WRAP(void, g_atomic_rc_box_release_full, void *box, GDestroyNotify clear)
{
    __tsan_release(box);
    clear_box = clear;
    __real_g_atomic_rc_box_release_full(box, acquire_and_clear);
}

typedef struct {
    void (*body)(void *data);
    void *data;
    char start, end;
} Team;

static void run_member(void *data)
{
    Team *team = data;
    __tsan_acquire(&team->start);
    team->body(team->data);
    __tsan_release(&team->end);
}

WRAP(void, GOMP_parallel, void (*body)(void *data), void *data, unsigned threads, unsigned flags)
{
    Team team = {body, data};
    __tsan_release(&team.start);
    __real_GOMP_parallel(run_member, &team, threads, flags);
    __tsan_acquire(&team.end);
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

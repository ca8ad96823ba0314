#include "interact/core/loop.h"

#include <math.h>
#include <stdatomic.h>

typedef struct {
    unsigned events; /* none once it has been forgotten */
    ScuListener listener;
    void *owner;
} Subscription;

typedef struct {
    double due;
    ScuCallback callback;
    void *owner;
} Timer;

typedef struct {
    int id;
    ScuAnswerFunc function;
    void *owner;
} Expectation;

typedef struct {
    int id;
    json_object *json;
} Request;

struct ScuLoop {
    ScuHost host;
    atomic_bool woken;
    GArray *subscriptions, *expectations;
    int emitting; /* how deep */
    int last_id;
    GQueue requests;
    GMutex lock;
    GArray *timers; /* under the lock */
};

ScuLoop *scu_loop_new(const ScuHost *host)
{
    ScuLoop *loop = g_new0(ScuLoop, 1);
    loop->host = *host;
    loop->subscriptions = g_array_new(false, false, sizeof(Subscription));
    loop->expectations = g_array_new(false, false, sizeof(Expectation));
    loop->timers = g_array_new(false, false, sizeof(Timer));
    g_mutex_init(&loop->lock);
    return loop;
}

static void free_request(void *request)
{
    json_object_put(((Request *)request)->json);
    g_free(request);
}

void scu_loop_free(ScuLoop *loop)
{
    g_queue_clear_full(&loop->requests, free_request);
    g_array_unref(loop->subscriptions);
    g_array_unref(loop->expectations);
    g_array_unref(loop->timers);
    g_mutex_clear(&loop->lock);
    g_free(loop);
}

const ScuHost *scu_loop_host(ScuLoop *loop)
{
    return &loop->host;
}

double scu_loop_now(ScuLoop *loop)
{
    return loop->host.clock ? loop->host.clock(loop->host.data)
                            : (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

void scu_loop_wake(ScuLoop *loop)
{
    if (!atomic_exchange(&loop->woken, true))
        loop->host.wake(loop->host.data);
}

bool scu_loop_is_woken(ScuLoop *loop)
{
    return loop->woken;
}

/* --- Events --- */

void scu_loop_listen(ScuLoop *loop, unsigned events, ScuListener listener, void *owner)
{
    for (guint i = loop->subscriptions->len; !loop->emitting && i-- > 0;) {
        if (!g_array_index(loop->subscriptions, Subscription, i).events)
            g_array_remove_index(loop->subscriptions, i);
    }
    g_array_append_val(loop->subscriptions, ((Subscription){events, listener, owner}));
}

void scu_loop_emit(ScuLoop *loop, ScuEvent event)
{
    loop->emitting++;
    for (guint i = 0, count = loop->subscriptions->len; i < count; i++) {
        Subscription each = g_array_index(loop->subscriptions, Subscription, i);
        if (each.events & event)
            each.listener(each.owner, event);
    }
    loop->emitting--;
}

/* --- Timers --- */

/* With the lock held. A callback of NULL stands for any. */
static bool remove_timers(ScuLoop *loop, ScuCallback callback, const void *owner)
{
    guint before = loop->timers->len;
    for (guint i = before; i-- > 0;) {
        const Timer *timer = &g_array_index(loop->timers, Timer, i);
        if (timer->owner == owner && (!callback || timer->callback == callback))
            g_array_remove_index(loop->timers, i);
    }
    return loop->timers->len < before;
}

static void set_timer(ScuLoop *loop, Timer timer)
{
    g_mutex_lock(&loop->lock);
    remove_timers(loop, timer.callback, timer.owner);
    guint place = loop->timers->len;
    while (place > 0 && g_array_index(loop->timers, Timer, place - 1).due > timer.due)
        place--;
    g_array_insert_val(loop->timers, place, timer);
    g_mutex_unlock(&loop->lock);
    if (place == 0)
        scu_loop_wake(loop);
}

void scu_loop_after(ScuLoop *loop, double seconds, ScuCallback callback, void *owner)
{
    set_timer(loop, (Timer){scu_loop_now(loop) + seconds, callback, owner});
}

void scu_loop_post(ScuLoop *loop, ScuCallback callback, void *owner)
{
    set_timer(loop, (Timer){-INFINITY, callback, owner});
}

bool scu_loop_cancel(ScuLoop *loop, ScuCallback callback, void *owner)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    return remove_timers(loop, callback, owner);
}

static bool take_due_timer(ScuLoop *loop, double now, Timer *timer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    if (loop->timers->len == 0 || g_array_index(loop->timers, Timer, 0).due > now)
        return false;
    *timer = g_array_index(loop->timers, Timer, 0);
    g_array_remove_index(loop->timers, 0);
    return true;
}

void scu_loop_run_timers(ScuLoop *loop)
{
    loop->woken = false;
    double now = scu_loop_now(loop);
    for (Timer timer; take_due_timer(loop, now, &timer);)
        timer.callback(timer.owner);
}

/* --- Requests --- */

int scu_loop_expect(ScuLoop *loop, ScuAnswerFunc function, void *owner)
{
    g_array_append_val(loop->expectations, ((Expectation){++loop->last_id, function, owner}));
    return loop->last_id;
}

static Expectation *find_expectation(ScuLoop *loop, int id)
{
    for (guint i = 0; i < loop->expectations->len; i++) {
        if (g_array_index(loop->expectations, Expectation, i).id == id)
            return &g_array_index(loop->expectations, Expectation, i);
    }
    return NULL;
}

void scu_loop_answer(ScuLoop *loop, int id, const char *const *answers)
{
    /* Any answer may be the end of its owner. */
    Expectation *waiting = find_expectation(loop, id);
    for (; waiting && answers && *answers; waiting = find_expectation(loop, id))
        waiting->function(waiting->owner, *answers++);
    if (waiting)
        g_array_remove_index(loop->expectations, waiting - (Expectation *)loop->expectations->data);
}

void scu_loop_request(ScuLoop *loop, int id, json_object *request)
{
    g_queue_push_tail(&loop->requests, g_memdup2(&(Request){id, request}, sizeof(Request)));
    scu_loop_wake(loop);
}

double scu_loop_send_requests(ScuLoop *loop)
{
    for (Request *request; (request = g_queue_pop_head(&loop->requests)); free_request(request)) {
        if (loop->host.request)
            loop->host.request(loop->host.data, request->id, request->json);
    }
    double now = scu_loop_now(loop);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    return loop->timers->len ? fmax(g_array_index(loop->timers, Timer, 0).due - now, 0) : INFINITY;
}

void scu_loop_forget(ScuLoop *loop, void *owner)
{
    for (guint i = 0; i < loop->subscriptions->len; i++) {
        Subscription *each = &g_array_index(loop->subscriptions, Subscription, i);
        if (each->owner == owner)
            each->events = 0;
    }
    for (guint i = loop->expectations->len; i-- > 0;) {
        if (g_array_index(loop->expectations, Expectation, i).owner == owner)
            g_array_remove_index(loop->expectations, i);
    }
    scu_loop_cancel(loop, NULL, owner);
}

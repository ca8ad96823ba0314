/* A caller publishes its loop in a slot and starts on it at once. Workers join by counting
 * themselves into the slot's state, and everyone takes indices from one counter. So:
 *
 * - The caller waits only for indices that are under way, never for a worker to wake.
 * - There is no lock that a preempted worker could be holding.
 * - Nobody spins for long, and a worker between loops offers its core to other programs, which
 *   makes that the likely place for it to be preempted. */
#include "base/workers.h"

#include "base/parallel.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdalign.h>
#include <stdatomic.h>

enum {
    MAX_LOOPS = 8, /* a further caller works alone */
    CACHE_LINE = 64,
    /* A smudging stroke runs thousands of loops a second, and waking a thread takes as long as
     * one of them. */
    WORKER_SPIN_US = 200,
    CALLER_SPIN_US = 100,
};

/* The bits of a slot's state. It is 0 while the slot is free. */
enum {
    HELPERS = 0xffff, /* how many workers are inside */
    TAKEN = 1 << 16,
    URGENT = 1 << 17, /* one of these two is set while there are indices to hand out */
    BACKGROUND = 1 << 18,
    CALLER_ASLEEP = 1 << 19,
};

typedef struct {
    alignas(CACHE_LINE) atomic_uint state;
    atomic_int threads;
    void (*body)(void *context, size_t index);
    void *context;
    size_t count;
    sem_t helpers_left;
    alignas(CACHE_LINE) atomic_size_t next;
} Loop;

typedef struct {
    atomic_bool asleep;
    sem_t wake;
} Worker;

static Loop loops[MAX_LOOPS];
static Worker workers[SCU_MAX_THREADS]; /* from 1 */
static atomic_int worker_count;
static pthread_mutex_t start_lock = PTHREAD_MUTEX_INITIALIZER;

static _Thread_local struct {
    int number; /* 0 outside the pool */
    bool in_loop;
    bool background; /* for a worker, that of the loop it is helping */
} self;

void scu_set_background_thread(bool background)
{
    self.background = background;
}

int scu_worker(void)
{
    return self.number;
}

bool scu_workers_in_loop(void)
{
    return self.in_loop;
}

static void wait_on(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        g_assert(errno == EINTR);
}

/* A loop of one of those priorities that this worker could help. */
static Loop *find_loop(unsigned priorities)
{
    for (Loop *loop = loops; loop < loops + MAX_LOOPS; loop++) {
        if ((loop->state & priorities) && self.number < loop->threads)
            return loop;
    }
    return NULL;
}

/* False once all the indices have been handed out. */
static bool run_next_index(Loop *loop)
{
    size_t index = loop->next++;
    if (index >= loop->count) {
        loop->state &= ~(unsigned)(URGENT | BACKGROUND);
        return false;
    }
    loop->body(loop->context, index);
    return true;
}

static bool join(Loop *loop, unsigned priority)
{
    unsigned state = loop->state;
    while (state & priority) {
        if (atomic_compare_exchange_weak(&loop->state, &state, state + 1))
            return true;
    }
    return false;
}

static void leave(Loop *loop)
{
    if ((loop->state-- & (CALLER_ASLEEP | HELPERS)) == (CALLER_ASLEEP | 1))
        sem_post(&loop->helpers_left);
}

/* False if no loop of that priority wants help. */
static bool help(unsigned priority)
{
    Loop *loop = find_loop(priority);
    if (!loop || !join(loop, priority))
        return loop != NULL;
    bool was_background = self.background;
    self.background = priority == BACKGROUND;
    /* The slot may have passed to a loop with fewer threads since it was found. */
    bool going = self.number < loop->threads;
    while (going)
        going = run_next_index(loop) && !(self.background && find_loop(URGENT));
    self.background = was_background;
    leave(loop);
    return true;
}

void scu_parallel_yield(void)
{
    while (self.number > 0 && self.background && help(URGENT))
        continue;
}

static void sleep_until_needed(Worker *worker)
{
    worker->asleep = true;
    /* Whoever else clears the flag posts the semaphore. */
    if (!find_loop(URGENT | BACKGROUND) || !atomic_exchange(&worker->asleep, false))
        wait_on(&worker->wake);
}

static void *work(void *worker)
{
    self.number = (int)((Worker *)worker - workers);
    self.in_loop = true;
    gint64 spin_until = 0;
    while (true) {
        if (help(URGENT))
            spin_until = g_get_monotonic_time() + WORKER_SPIN_US;
        else if (help(BACKGROUND))
            continue;
        else if (g_get_monotonic_time() < spin_until)
            sched_yield();
        else
            sleep_until_needed(worker);
    }
    return NULL;
}

/* Also in the child of a fork, which has none of the other threads. */
static void reset_pool(void)
{
    for (Loop *loop = loops; loop < loops + MAX_LOOPS; loop++) {
        loop->state = 0;
        sem_init(&loop->helpers_left, 0, 0);
    }
    worker_count = 0;
    pthread_mutex_init(&start_lock, NULL);
}

static void set_up_pool(void)
{
    reset_pool();
    pthread_atfork(NULL, NULL, reset_pool);
}

/* Where the system allows fewer threads, loops make do with those. */
static void start_workers(int count)
{
    if (worker_count >= count || pthread_mutex_trylock(&start_lock) != 0)
        return;
    while (worker_count < count) {
        Worker *worker = &workers[worker_count + 1];
        worker->asleep = false;
        sem_init(&worker->wake, 0, 0);
        pthread_t thread;
        if (pthread_create(&thread, NULL, work, worker) != 0)
            break;
        pthread_detach(thread);
        worker_count++;
    }
    pthread_mutex_unlock(&start_lock);
}

static void wake_workers(int last_number, size_t wanted)
{
    for (int number = 1; number <= last_number && wanted > 0; number++) {
        Worker *worker = &workers[number];
        if (worker->asleep && atomic_exchange(&worker->asleep, false)) {
            sem_post(&worker->wake);
            wanted--;
        }
    }
}

static Loop *take_slot(void)
{
    for (Loop *loop = loops; loop < loops + MAX_LOOPS; loop++) {
        if (atomic_compare_exchange_strong(&loop->state, &(unsigned){0}, TAKEN))
            return loop;
    }
    return NULL;
}

/* A helper that is slow to finish has probably been preempted, and sleeping frees a core for it. */
static void wait_for_helpers(Loop *loop)
{
    gint64 spin_until = self.background ? 0 : g_get_monotonic_time() + CALLER_SPIN_US;
    while ((loop->state & HELPERS) && g_get_monotonic_time() < spin_until)
        continue;
    if (atomic_fetch_or(&loop->state, CALLER_ASLEEP) & HELPERS)
        wait_on(&loop->helpers_left);
}

void scu_workers_run(int threads, size_t count, void (*body)(void *context, size_t index),
                     void *context)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up_pool);
    start_workers(threads - 1);

    Loop unshared = {0};
    Loop *slot = take_slot();
    Loop *loop = slot ? slot : &unshared;
    loop->threads = threads;
    loop->body = body;
    loop->context = context;
    loop->count = count;
    loop->next = 0;
    loop->state = TAKEN | (self.background ? BACKGROUND : URGENT);
    wake_workers(MIN(threads - 1, worker_count), count - 1);

    self.in_loop = true;
    while (run_next_index(loop))
        continue;
    self.in_loop = false;
    wait_for_helpers(loop);
    loop->state = 0;
}

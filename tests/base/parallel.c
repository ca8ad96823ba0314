#include "base/parallel.h"
#include "support/test.h"

#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, MOST_INDICES = 40 };

/* The suite's time limit turns a wait that never ends into a failure. */
static void await(const atomic_int *value, int least)
{
    while (*value < least)
        g_usleep(100);
}

typedef struct {
    int visits[MOST_INDICES];
    atomic_bool in_use[THREADS];
} Tally;

static void visit(void *context, size_t index)
{
    Tally *tally = context;
    g_assert_cmpint(scu_worker(), <, THREADS);
    g_assert_false(atomic_exchange(&tally->in_use[scu_worker()], true));
    tally->visits[index]++;
    tally->in_use[scu_worker()] = false;
}

static void check_loop(size_t count)
{
    Tally tally = {0};
    scu_parallel_for(count, visit, &tally);
    for (size_t index = 0; index < MOST_INDICES; index++)
        g_assert_cmpint(tally.visits[index], ==, index < count);
}

static void *check_many_loops(void *background)
{
    scu_set_background_thread(background != NULL);
    for (size_t round = 0; round < 2000; round++)
        check_loop(round % MOST_INDICES);
    return NULL;
}

SCU_TEST(each_index_runs_once_however_many_threads_call)
{
    scu_set_thread_count(THREADS);
    GThread *callers[12];
    for (size_t i = 0; i < G_N_ELEMENTS(callers); i++)
        callers[i] = g_thread_new("caller", check_many_loops, GSIZE_TO_POINTER(i % 2));
    for (size_t i = 0; i < G_N_ELEMENTS(callers); i++)
        g_thread_join(callers[i]);
}

static void run_inner_loop(void *context G_GNUC_UNUSED, size_t index)
{
    check_loop(index);
}

SCU_TEST(loops_nest)
{
    scu_set_thread_count(THREADS);
    scu_parallel_for(MOST_INDICES, run_inner_loop, NULL);
}

/* Ends only if two threads are in the loop at once. */
static void meet(void *arrived, size_t index G_GNUC_UNUSED)
{
    ++*(atomic_int *)arrived;
    await(arrived, 2);
}

/* A loop on a background thread, whose indices last until they are released. */
typedef struct {
    size_t count;
    void (*body)(void *export, size_t index);
    atomic_int inside, released;
} Export;

static void *run_export(void *data)
{
    Export *export = data;
    scu_set_background_thread(true);
    scu_parallel_for(export->count, export->body, export);
    return NULL;
}

static void during_export(Export *export, void (*urgent)(void))
{
    scu_set_thread_count(2);
    GThread *thread = g_thread_new("export", run_export, export);
    await(&export->inside, 2);
    urgent();
    export->released = 1;
    g_thread_join(thread);
}

static void block(void *data, size_t index G_GNUC_UNUSED)
{
    Export *export = data;
    export->inside++;
    await(&export->released, 1);
}

static void loop_alone(void)
{
    check_loop(MOST_INDICES);
}

SCU_TEST(a_caller_does_not_wait_for_a_worker_that_has_not_started)
{
    during_export(&(Export){2, block}, loop_alone);
}

static void loop_with_help(void)
{
    atomic_int arrived = 0;
    scu_parallel_for(2, meet, &arrived);
}

enum { MANY = 100000 };

/* The export's own thread is held, which leaves all the other indices to the worker. */
static void plod(void *data, size_t index)
{
    Export *export = data;
    if (scu_worker() == 0 && !export->released)
        block(export, index);
    if (export->released)
        return;
    g_assert_cmpint(++export->inside, <, MANY / 2);
    g_usleep(1000);
}

SCU_TEST(a_worker_leaves_a_background_loop_for_an_urgent_one)
{
    during_export(&(Export){MANY, plod}, loop_with_help);
}

static void keep_yielding(void *data, size_t index G_GNUC_UNUSED)
{
    Export *export = data;
    for (export->inside++; !export->released; g_usleep(100))
        scu_parallel_yield();
}

SCU_TEST(a_long_background_body_can_yield_its_worker)
{
    during_export(&(Export){2, keep_yielding}, loop_with_help);
}

static void fork_and_loop(void)
{
    pid_t child = fork();
    if (child == 0) {
        loop_with_help();
        _exit(0);
    }
    int status;
    g_assert_cmpint(waitpid(child, &status, 0), ==, child);
    g_assert_cmpint(status, ==, 0);
}

SCU_TEST(the_child_of_a_fork_gets_workers_of_its_own)
{
#ifdef __SANITIZE_THREAD__
    g_test_skip("The thread sanitizer does not allow threads after a fork");
    return;
#endif
    during_export(&(Export){2, block}, fork_and_loop);
}

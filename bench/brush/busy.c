/* A wide oil stroke on two cores, with and without another program that wants one of them. */
#include "brush/strokes.h"
#include "command/render.h"
#include "support/measure.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 3072, HEIGHT = 2048, RATE = 240, BATCH = 2, BATCHES = 480, RUNS = 5 };

static void keep_to_two_cores(void)
{
    cpu_set_t cores;
    g_assert_no_errno(sched_getaffinity(0, sizeof cores, &cores));
    for (int core = CPU_SETSIZE - 1; CPU_COUNT(&cores) > 2; core--)
        CPU_CLR(core, &cores);
    g_assert_no_errno(sched_setaffinity(0, sizeof cores, &cores));
}

static pid_t start_rival(void)
{
    pid_t child = fork();
    g_assert_no_errno(child);
    if (child > 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (volatile unsigned count = 0;; count++)
        continue;
}

static ScuPenSample sample_at(int index)
{
    double time = (double)index / RATE;
    return (ScuPenSample){time, WIDTH * (0.5 - 0.4 * cos(2 * time)),
                          HEIGHT * (0.5 + 0.4 * sin(3 * time)), 0.8};
}

/* Gives the whole time, and fills in that of each batch. */
static double play(ScuSession *session, const ScuStrokeOptions *options, double times[BATCHES])
{
    GError *error = NULL;
    scu_session_render(session, NULL, &error);
    double start = bench_now_ms();
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), options, &error);
    for (int batch = 0; batch < BATCHES && !error; batch++) {
        ScuPenSample samples[BATCH];
        for (int i = 0; i < BATCH; i++)
            samples[i] = sample_at(batch * BATCH + i);
        double begun = bench_now_ms();
        if (scu_stroke_add(stroke, samples, BATCH, &error))
            scu_session_render(session, NULL, &error);
        times[batch] = bench_now_ms() - begun;
    }
    bench_check(error);
    scu_stroke_end(stroke, &error);
    bench_check(error);
    double total = bench_now_ms() - start;
    bench_run(session, "{'op':'undo'}");
    return total;
}

typedef struct {
    double total, p99;
} Timing;

static Timing time_strokes(ScuSession *session, const ScuStrokeOptions *options)
{
    double totals[RUNS], times[RUNS * BATCHES];
    play(session, options, times);
    for (size_t run = 0; run < RUNS; run++)
        totals[run] = play(session, options, times + run * BATCHES);
    return (Timing){bench_percentile(totals, RUNS, 0.5),
                    bench_percentile(times, G_N_ELEMENTS(times), 0.99)};
}

int main(void)
{
    keep_to_two_cores();
    g_setenv("SCUMBLE_BACKEND", "cpu", true);
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", WIDTH, HEIGHT);
    picture_put(session, picture_dense((ScuRect){0, 0, WIDTH, HEIGHT}, 1, true));
    g_autoptr(ScuBrush) oil = strokes_find_brush("paint/oil-round");
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = oil;
    options.color = (ScuColor){0.8, 0.3, 0.1, 1};

    bench_heading("Four seconds of paint/oil-round, composed after every two samples");
    for (int radius = 64; radius <= 256; radius *= 2) {
        options.radius = radius;
        Timing idle = time_strokes(session, &options);
        pid_t rival = start_rival();
        Timing busy = time_strokes(session, &options);
        kill(rival, SIGKILL);
        waitpid(rival, NULL, 0);

        char work[80];
        snprintf(work, sizeof work, "Radius %d, idle: all of it", radius);
        bench_row(work, idle.total, "with one core taken", busy.total);
        snprintf(work, sizeof work, "Radius %d, one core taken: 99th-percentile batch", radius);
        bench_row(work, busy.p99, "a 120 Hz frame", 1000.0 / 120);
    }
    return 0;
}

/* The work that bench/web/speed.mjs times both here and in a browser. Each line that it prints is a
 * name, a tab, and a time in milliseconds. */
#include "base/parallel.h"
#include "base/tier.h"
#include "brush/library/defaults.h"
#include "command/command.h"
#include "document/painting.h"
#include "support/measure.h"
#include "wet/flow.h"

#include <stdio.h>

enum {
    SIDE = 2048,
    LAYERS = 16,
    RENDER_RUNS = 12,
    STROKE_RUNS = 5,
    WET_FRAMES = 61,
    SAMPLES = 480
};

static void time_render(ScuSession *session, int threads, const char *name)
{
    scu_set_thread_count(threads);
    double best = INFINITY;
    for (int run = 0; run < RENDER_RUNS; run++)
        best = fmin(best, bench_run(session, "{'op':'render','full':true}"));
    printf("%s\t%.3f\n", name, best);
}

static void flow_and_compose(void *session)
{
    GError *error = NULL;
    scu_painting_flow(scu_session_painting(session), 1, SCU_AMEND_QUIETLY, NULL, &error);
    bench_check(error);
    bench_run(session, "{'op':'render'}");
}

static void time_wet_paper(void)
{
    scu_set_thread_count(0);
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':1024,'height':1024}");
    bench_run(session, "{'op':'stroke','brush':'watercolor/wash','color':'#6090d0','radius':900,"
                       "'points':[[0,0,512,1],[0.05,1024,512,1]]}");
    printf("wet paper\t%.3f\n", bench_median_ms(flow_and_compose, session, WET_FRAMES));
}

/* Two seconds of a wave, at 240 Hz. */
static char *wave(void)
{
    GString *points = g_string_new(NULL);
    for (int i = 0; i < SAMPLES; i++)
        g_string_append_printf(points, "%s[%.4f,%.2f,%.2f,%.3f]", i ? "," : "", i / 240.0,
                               200 + 1.7 * i, 1024 + 600 * sin(i / 40.0),
                               0.7 + 0.3 * sin(i / 23.0));
    return g_string_free(points, false);
}

/* Parsing is left out: a pen's samples never pass through text. */
static void time_stroke(ScuSession *session, const char *brush, int radius, const char *points)
{
    g_autofree char *text =
        g_strdup_printf("{'op':'stroke','brush':'%s','color':'#a04020','radius':%d,'points':[%s]}",
                        brush, radius, points);
    g_autoptr(json_object) command = json_tokener_parse(text);
    double best = INFINITY;
    for (int run = 0; run < STROKE_RUNS; run++) {
        GError *error = NULL;
        double start = bench_now_ms();
        json_object_put(scu_session_call(session, command, NULL, &error));
        best = fmin(best, bench_now_ms() - start);
        bench_check(error);
        bench_run(session, "{'op':'undo'}");
    }
    printf("%s, radius %d\t%.3f\n", brush, radius, best);
}

/* An argument leaves out the work whose name does not contain it. */
int main(int argc, char **argv)
{
    const char *wanted = argc > 1 ? argv[1] : "";
    scu_set_tier(SCU_TIER_BASELINE);
    g_autoptr(ScuSession) session = scu_session_new();
    scu_session_set_painting(session, scu_painting_new(picture_document(SIDE, SIDE, LAYERS, true)));
    if (strstr("render", wanted)) {
        time_render(session, 0, "render");
        time_render(session, 1, "render on one thread");
    }
    if (strstr("wet paper", wanted))
        time_wet_paper();

    scu_set_thread_count(1);
    g_autofree char *points = wave();
    for (size_t i = 0; scu_default_brush_name(i); i++) {
        for (int radius = 8; radius <= 64 && strstr(scu_default_brush_name(i), wanted); radius *= 8)
            time_stroke(session, scu_default_brush_name(i), radius, points);
    }
    return 0;
}

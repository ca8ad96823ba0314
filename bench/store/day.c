/* A day's work: ordinary strokes with the built-in brushes on 3000 x 2000, with autosave on.
 *
 *     build/bench/bench-day [STROKES]
 *
 * They come as fast as they can be painted, hundreds a second, so autosave is a second behind as no
 * painter's ever is. Its catching up is timed apart from the closing.
 *
 * Watercolour is measured apart, since its cost follows the area that is wet and not the stroke. */
#include "support/measure.h"

#include <glib/gstdio.h>
#include <math.h>
#include <scumble/store.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 3000, HEIGHT = 2000, LAYERS = 4, POINTS = 40, SAMPLES = 41 };
static const double frame_ms = 1000.0 / 60;

static const char *const brushes[] = {
    "pencil/HB",         "pencil/6B",           "ink/studio-pen", "ink/brush-pen",
    "marker/felt-tip",   "dry/soft-pastel",     "paint/gouache",  "paint/oil-round",
    "dry/vine-charcoal", "spray/soft-airbrush", "blend/soft",     "erase/soft",
};

/* An arc of 100 to 700 pixels, with a radius of 3 to 24. */
static void stroke(ScuSession *session, GRand *rand)
{
    double x = g_rand_double_range(rand, 0, WIDTH);
    double y = g_rand_double_range(rand, 0, HEIGHT);
    double heading = g_rand_double_range(rand, 0, 2 * G_PI);
    double turn = g_rand_double_range(rand, -0.05, 0.05);
    double stride = g_rand_double_range(rand, 100, 700) / POINTS;
    g_autoptr(GString) points = g_string_new(NULL);
    for (int i = 0; i < POINTS; i++) {
        g_string_append_printf(points, "%s[%.3f,%.2f,%.2f,%.3f]", i > 0 ? "," : "", 0.008 * i, x, y,
                               0.3 + 0.6 * sin(G_PI * (i + 0.5) / POINTS));
        x += stride * cos(heading + turn * i);
        y += stride * sin(heading + turn * i);
    }
    const char *brush = brushes[g_rand_int_range(rand, 0, G_N_ELEMENTS(brushes))];
    int radius = g_rand_int_range(rand, 3, 25);
    bench_run(session, "{'op':'stroke','brush':'%s','radius':%d,'color':'#%06x','points':[%s]}",
              brush, radius, g_rand_int(rand) >> 8, points->str);
}

static double file_size(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? (double)status.st_size : 0;
}

static double close_painting(ScuSession *session)
{
    return bench_run(session, "{'op':'new','width':1,'height':1}");
}

static void time_travel(ScuSession *session, const char *op, const char *label)
{
    double times[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        times[i] = bench_run(session, "{'op':'%s'}", op) + bench_run(session, "{'op':'render'}");
    bench_row(label, bench_percentile(times, SAMPLES, 0.5), "a frame at 60 Hz", frame_ms);
    bench_row("The same, at worst", bench_percentile(times, SAMPLES, 1), "a frame", frame_ms);
}

static void time_saves(ScuSession *session, GRand *rand)
{
    double times[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        stroke(session, rand);
        times[i] = bench_run(session, "{'op':'save'}");
    }
    bench_row("`save` after a stroke", bench_percentile(times, SAMPLES, 0.5), "target", 50);
    bench_row("The same, at worst", bench_percentile(times, SAMPLES, 1), "target", 50);
}

static void paint_wet(ScuSession *session, const char *brush, int radius, ScuRect span,
                      double seconds)
{
    bench_run(session,
              "{'op':'stroke','brush':'watercolor/%s','radius':%d,'color':'#4070c0',"
              "'points':[[0,%d,%d,0.8],[0.5,%d,%d,0.8]]}",
              brush, radius, span.x, span.y, span.x + span.width, span.y + span.height);
    bench_run(session, "{'op':'paint.wait','seconds':%f}", seconds);
}

static void measure_wet_sky(ScuSession *session, GRand *rand)
{
    enum { BANDS = 8, TOUCHES = 30 };
    bench_run(session, "{'op':'new','width':2480,'height':3508}");
    bench_run(session, "{'op':'save','path':'sky.scumble','autosave':true}");
    for (int i = 0; i < BANDS; i++)
        paint_wet(session, "wash", 150, (ScuRect){0, 100 + 200 * i, 2480, 20}, 0.5);
    for (int i = 0; i < TOUCHES; i++) {
        int x = g_rand_int_range(rand, 100, 2200), y = g_rand_int_range(rand, 100, 1400);
        paint_wet(session, "round", 30, (ScuRect){x, y, 250, 40}, 1.5);
    }
    close_painting(session);
    double size = file_size("sky.scumble");
    bench_run(session, "{'op':'open','path':'sky.scumble'}");
    bench_run(session, "{'op':'export','path':'sky-picture.scumble'}");
    bench_run(session, "{'op':'render'}");
    double times[TOUCHES];
    for (int i = 0; i < TOUCHES; i++)
        times[i] = bench_run(session, "{'op':'undo'}") + bench_run(session, "{'op':'render'}");
    printf("While half of an A4 page is kept wet, a stroke adds %.1f MB to the history.\n"
           "Undoing one and showing all of the page takes %.0f ms.\n",
           (size - file_size("sky-picture.scumble")) / (BANDS + TOUCHES) / 1e6,
           bench_percentile(times, TOUCHES, 0.5));
}

int main(int count, char **arguments)
{
    int strokes = count > 1 ? atoi(arguments[1]) : 10000;
    g_autofree char *title = g_strdup_printf("A day's work, %d strokes", strokes);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    bench_enter_scratch_folder();
    bench_heading(title);
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", WIDTH, HEIGHT);
    bench_run(session, "{'op':'save','path':'a.scumble','autosave':true}");
    for (int i = 0; i < strokes; i++) {
        if (i > 0 && i % (strokes / LAYERS + 1) == 0)
            bench_run(session, "{'op':'layer.add'}");
        stroke(session, rand);
    }
    int steps = scu_painting_undo_count(scu_session_painting(session));
    double start = bench_now_ms();
    g_autoptr(GError) error = NULL;
    scu_session_flush(session, &error);
    bench_check(error);
    bench_row("Autosave catching up", bench_now_ms() - start, "a second", 1000);
    bench_row("Closing", close_painting(session), "a second", 1000);
    double size = file_size("a.scumble");

    bench_row("`open`", bench_run(session, "{'op':'open','path':'a.scumble'}"), "a frame",
              frame_ms);
    int steps_kept = scu_painting_undo_count(scu_session_painting(session));
    bench_run(session, "{'op':'render'}");
    time_travel(session, "undo", "Undo just after opening, and showing it");
    time_travel(session, "redo", "Redo, and showing it");
    bench_run(session, "{'op':'open','path':'a.scumble'}");
    time_saves(session, rand);
    bench_run(session, "{'op':'export','path':'picture.scumble'}");
    double picture = file_size("picture.scumble");
    printf("\nThe file has %.0f MB, of which the picture takes %.0f MB. It keeps %d of %d steps.\n"
           "A stroke adds %.1f kB to the history, and %.1f kB to the file (target: 50).\n",
           size / 1e6, picture / 1e6, steps_kept, steps, (size - picture) / strokes / 1e3,
           size / strokes / 1e3);
    measure_wet_sky(session, rand);
    return 0;
}

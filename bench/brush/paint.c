/* The paint brushes and blenders at radius 256, with their light, and their kernels at 128 bits. */
#include "base/parallel.h"
#include "brush/strokes.h"
#include "command/render.h"
#include "recording.h"
#include "support/measure.h"

#include <time.h>

enum { SIDE = 4096, BATCH = 2 };

static double seconds = 30;
static char *only;

static const GOptionEntry entries[] = {
    {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, "How much of the recording to play", "N"},
    {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Rows for the brushes whose names hold this",
     "TEXT"},
    {0},
};

static void render(ScuSession *session)
{
    GError *error = NULL;
    scu_session_render(session, NULL, &error);
    bench_check(error);
}

/* Wet paint of many colours, with ridges where the recording goes. */
static ScuSession *wet_canvas(void)
{
    ScuSession *session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d,'paper':'canvas'}", SIDE, SIDE);
    picture_put(session, picture_dense((ScuRect){0, 0, SIDE, SIDE}, 1, true));
    for (int y = 0; y < 1200; y += 90)
        bench_run(session,
                  "{'op':'stroke','brush':'paint/impasto','radius':60,'color':[%g,0.6,0.2,1],"
                  "'points':[[0,0,%d,0.8],[1,1400,%d,0.8]]}",
                  y / 1200.0, y, y);
    render(session);
    return session;
}

static void play(ScuSession *session, const char *name, const GArray *samples, bool shows)
{
    g_autoptr(ScuBrush) brush = strokes_find_brush(name);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = 256;
    options.color = (ScuColor){0.1, 0.3, 0.8, 1};
    GError *error = NULL;
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, &error);
    for (guint i = 0; i + BATCH <= samples->len && !error; i += BATCH) {
        if (scu_stroke_add(stroke, &g_array_index(samples, ScuPenSample, i), BATCH, &error) &&
            shows)
            render(session);
    }
    bench_check(error);
    scu_stroke_commit(stroke, NULL, &error);
    bench_check(error);
}

static void time_brushes(ScuSession *session, const GArray *samples)
{
    bench_heading(
        "Paint at radius 256 on wet, thick paint, lit and composed after every two samples");
    double hand_ms = 1000 * g_array_index(samples, ScuPenSample, samples->len - 1).time;
    g_auto(GStrv) names = strokes_brush_names(false);
    const char *slowest = "";
    double slowest_ms = 0;
    for (char **name = names; *name; name++) {
        bool is_paint = g_str_has_prefix(*name, "paint/") || g_str_has_prefix(*name, "blend/");
        if (!is_paint || (only && !strstr(*name, only)))
            continue;
        double start = bench_now_ms();
        play(session, *name, samples, true);
        double ms = bench_now_ms() - start;
        if (only)
            bench_row(*name, ms, "the hand", hand_ms);
        slowest = ms > slowest_ms ? *name : slowest;
        slowest_ms = MAX(slowest_ms, ms);
        bench_run(session, "{'op':'undo'}");
        render(session);
    }
    g_autofree char *work = g_strdup_printf("The slowest, %s", slowest);
    bench_row(work, slowest_ms, "the hand", hand_ms);
}

/* On one thread, so the processor's time will do. With no brush, it moves the light. */
static double processor_ms(ScuSession *session, const char *brush, const GArray *samples)
{
    enum { MOVES = 10 };
    clock_t start = clock();
    if (brush)
        play(session, brush, samples, false);
    for (int move = 0; !brush && move < MOVES; move++) {
        bench_run(session, "{'op':'light.set','angle':%d}", 10 * move + (int)scu_tier());
        render(session);
    }
    double ms = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    bench_run(session, "{'op':'undo','steps':%d}", brush ? 1 : MOVES);
    return ms;
}

static void time_widths(ScuSession *session, const GArray *samples)
{
    const struct {
        const char *work, *brush;
    } rows[] = {{"Bristles: paint/oil-flat", "paint/oil-flat"},
                {"Bristles that blend: blend/mop", "blend/mop"},
                {"Dabs that mix as paint: blend/soft", "blend/soft"},
                {"Ten moves of the light over 1400 x 1200 of thick paint", NULL}};
    scu_set_thread_count(1);
    bench_heading("The same on one thread, with the widest vectors and the narrowest");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        scu_set_tier(SCU_TIER_BASELINE);
        double narrow = processor_ms(session, rows[i].brush, samples);
        scu_set_tier(scu_best_tier());
        bench_row(rows[i].work, processor_ms(session, rows[i].brush, samples), "128 bits", narrow);
    }
}

int main(int argc, char **argv)
{
    const char *recording = recording_from_arguments(argc, argv, entries);
    g_autoptr(GArray) samples = recording_read(recording, seconds, 1);
    g_autoptr(GArray) first_seconds = recording_read(recording, MIN(seconds, 8), 1);
    g_setenv("SCUMBLE_BACKEND", "cpu", true);
    g_autoptr(ScuSession) session = wet_canvas();
    time_brushes(session, samples);
    time_widths(session, first_seconds);
    return 0;
}

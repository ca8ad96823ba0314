/* MyPaint's brushes on our surface and on libmypaint's own, over an opaque layer.
 *
 * Both bring their pixels up to date after every two samples. Our time also covers copying the
 * tiles for undo, and committing the stroke. */
#include "brush/stock.h"
#include "brush/strokes.h"
#include "recording.h"
#include "support/measure.h"

enum { BATCH = 2, MOST_RUNS = 5, ENOUGH_MS = 150 };

static double radius, seconds = 30;
static char *pattern;
static int every = 1, side = 1024;
static gboolean list, loops;

static const GOptionEntry entries[] = {
    {"radius", 0, 0, G_OPTION_ARG_DOUBLE, &radius, "Of every brush, in place of its own", "PIXELS"},
    {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, "How much of the recording to play", "N"},
    {"loops", 0, 0, G_OPTION_ARG_NONE, &loops, "Draw loops on 2048², not the recording", NULL},
    {"only", 0, 0, G_OPTION_ARG_STRING, &pattern, "Brushes whose names match", "GLOB"},
    {"every", 0, 0, G_OPTION_ARG_INT, &every, "One brush in this many", "N"},
    {"list", 0, 0, G_OPTION_ARG_NONE, &list, "A row for each brush", NULL},
    {0},
};

typedef struct {
    double ours, stock;
    double dynamics; /* libmypaint's, with a surface that does nothing */
} Times;

/* The best of a few runs each, taken by turns. */
static Times race(ScuSession *session, const ScuBrush *brush, const GArray *samples)
{
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = radius;
    options.color = (ScuColor){0.8, 0.3, 0.1, 1};
    Times best = {INFINITY, INFINITY, INFINITY}, spent = {0};
    for (int run = 0; run < MOST_RUNS; run++) {
        if (spent.ours < ENOUGH_MS) {
            double start = bench_now_ms();
            strokes_play(session, &options, samples, BATCH);
            double time = bench_now_ms() - start;
            bench_run(session, "{'op':'undo'}");
            best.ours = MIN(best.ours, time);
            spent.ours += time;
        }
        if (spent.stock < ENOUGH_MS) {
            g_autoptr(StockSurface) stock = stock_surface_new(side, side, strokes_tiles(session));
            double time = stock_surface_stroke(stock, &options, samples, BATCH);
            best.stock = MIN(best.stock, time);
            spent.stock += time;
        }
        if (spent.dynamics < ENOUGH_MS) {
            g_autoptr(StockSurface) idle = stock_surface_new_idle();
            double time = stock_surface_stroke(idle, &options, samples, 0);
            best.dynamics = MIN(best.dynamics, time);
            spent.dynamics += time;
        }
    }
    return best;
}

int main(int argc, char **argv)
{
    const char *recording = recording_from_arguments(argc, argv, entries);
    side *= loops ? 2 : 1;
    g_autoptr(GArray) samples =
        loops ? recording_of_loops(side, seconds) : recording_read(recording, seconds, 1);
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", side, side);
    picture_put(session, picture_dense((ScuRect){0, 0, side, side}, 1, true));

    g_autofree char *size = radius > 0 ? g_strdup_printf("radius %g", radius) : NULL;
    g_autofree char *title =
        g_strdup_printf("MyPaint's brushes at %s, %g s of %s", size ?: "their own sizes", seconds,
                        loops ? "loops on 2048²" : "the recording");
    bench_heading(title);
    g_auto(GStrv) names = strokes_brush_names(true);
    Times logs = {0}, closest = {1, INFINITY};
    const char *closest_name = "";
    int count = 0;
    for (guint i = 0; i < g_strv_length(names); i += MAX(every, 1)) {
        if (pattern && !g_pattern_match_simple(pattern, names[i]))
            continue;
        g_autoptr(ScuBrush) brush = strokes_find_brush(names[i]);
        Times times = race(session, brush, samples);
        if (list)
            bench_row(names[i], times.ours, "libmypaint", times.stock);
        logs = (Times){logs.ours + log(times.ours), logs.stock + log(times.stock),
                       logs.dynamics + log(times.dynamics)};
        count++;
        if (times.stock / times.ours < closest.stock / closest.ours) {
            closest = times;
            closest_name = names[i];
        }
    }
    g_autofree char *mean = g_strdup_printf("Geometric mean of %d brushes", count);
    g_autofree char *least = g_strdup_printf("The least gain, %s", closest_name);
    bench_row(mean, exp(logs.ours / count), "libmypaint", exp(logs.stock / count));
    bench_row("The same on a surface that does nothing: the most that any could gain",
              exp(logs.dynamics / count), "libmypaint", exp(logs.stock / count));
    bench_row(least, closest.ours, "libmypaint", closest.stock);
    return 0;
}

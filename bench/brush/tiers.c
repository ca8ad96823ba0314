/* The built-in brushes with 128-bit vectors, as on ARM and in browsers, beside the widest that this
 * processor has. Times are the processor's, on one thread. */
#include "base/parallel.h"
#include "base/tier.h"
#include "brush/strokes.h"
#include "recording.h"
#include "support/measure.h"

#include <time.h>

enum { SIDE = 2048, RUNS = 3, BATCH = 2 };

static double time_stroke(ScuSession *session, const ScuStrokeOptions *options,
                          const GArray *samples, ScuTier tier)
{
    scu_set_tier(tier);
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        clock_t start = clock();
        strokes_play(session, options, samples, BATCH);
        best = fmin(best, 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC);
        bench_run(session, "{'op':'undo'}");
    }
    return best;
}

/* An argument is a pattern for the names of the brushes, each of which then gets a row. */
int main(int argc, char **argv)
{
    scu_set_thread_count(1);
    g_autoptr(GArray) samples = recording_of_loops(SIDE, 2);
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", SIDE, SIDE);
    picture_put(session, picture_dense((ScuRect){0, 0, SIDE, SIDE}, 1, true));
    bench_heading("128-bit vectors, at radius 64");
    const char *widest = scu_tier_names[scu_best_tier()];

    g_auto(GStrv) names = strokes_brush_names(false);
    struct {
        double narrow, wide;
        const char *name;
    } sum = {0}, worst = {0, 1, ""};
    for (char **name = names; *name; name++) {
        if (argc > 1 && !g_pattern_match_simple(argv[1], *name))
            continue;
        g_autoptr(ScuBrush) brush = strokes_find_brush(*name);
        ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
        options.brush = brush;
        options.radius = 64;
        double narrow = time_stroke(session, &options, samples, SCU_TIER_BASELINE);
        double wide = time_stroke(session, &options, samples, scu_best_tier());
        if (argc > 1)
            bench_row(*name, narrow, widest, wide);
        sum.narrow += narrow;
        sum.wide += wide;
        if (narrow / wide > worst.narrow / worst.wide)
            worst = (__typeof__(worst)){narrow, wide, *name};
    }
    g_autofree char *title = g_strdup_printf("The greatest loss, %s", worst.name);
    bench_row("All the built-in brushes", sum.narrow, widest, sum.wide);
    bench_row(title, worst.narrow, widest, worst.wide);
    return 0;
}

/* What adjustment layers add to a full render, beside what as many more paint layers would. */
#include "support/adjustments.h"
#include "command/command.h"
#include "support/measure.h"

#include <stdio.h>
#include <stdlib.h>

enum { LAYERS = 16, RUNS = 7 };

enum { FIVE = G_N_ELEMENTS(usual_adjustments), KINDS = G_N_ELEMENTS(sample_adjustments) };

static void render(void *session)
{
    bench_run(session, "{'op':'render','full':true}");
}

static void start_painting(ScuSession *session, int side, int layers)
{
    scu_session_set_painting(session, scu_painting_new(picture_document(side, side, layers, true)));
}

/* bench-adjustments [SIDE [KIND...]]. With kinds, or "all", it has a row for each. */
int main(int argc, char **argv)
{
    int side = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 4096;
    g_autoptr(ScuSession) session = scu_session_new();
    start_painting(session, side, LAYERS + FIVE);
    double more_paint = bench_median_ms(render, session, RUNS);
    bench_run(session, "{'op':'new','width':1,'height':1}");
    start_painting(session, side, LAYERS);
    double bare = bench_median_ms(render, session, RUNS);

    bench_heading("Adjustment layers");
    for (int i = 0; i < FIVE; i++)
        bench_run(session, "{'op':'layer.add','adjustment':{'kind':%s}}", usual_adjustments[i]);
    bench_row("Full render, five adjustments over 16 layers",
              bench_median_ms(render, session, RUNS), "21 paint layers", more_paint);
    bench_run(session, "{'op':'undo','steps':%d}", FIVE);

    bench_run(session, "{'op':'canvas.blending','linear_light':true}");
    bench_row("Full render of the 16 layers in linear light",
              bench_median_ms(render, session, RUNS), "as usual", bare);
    bench_run(session, "{'op':'undo'}");

    /* Five of a kind, as the cost of one is near the noise. */
    double paint = (more_paint - bare) / FIVE;
    double times[KINDS];
    size_t dearest = 0;
    for (size_t i = 0; i < KINDS; i++) {
        const SampleAdjustment *sample = &sample_adjustments[i];
        const char *const *asked = (const char *const *)argv + 2;
        if (argc > 2 && !g_strv_contains(asked, sample->kind) && !g_strv_contains(asked, "all"))
            continue;
        for (int n = 0; n < FIVE; n++)
            bench_run(session, "{'op':'layer.add','adjustment':{'kind':'%s'%s}}", sample->kind,
                      sample->settings);
        times[i] = (bench_median_ms(render, session, RUNS) - bare) / FIVE;
        bench_run(session, "{'op':'undo','steps':%d}", FIVE);
        if (argc > 2)
            bench_row(sample->kind, times[i], "one more paint layer", paint);
        else if (times[i] > times[dearest])
            dearest = i;
    }
    if (argc <= 2) {
        g_autofree char *work =
            g_strdup_printf("The dearest kind, %s", sample_adjustments[dearest].kind);
        double most = times[dearest];
        bench_row("One more adjustment layer, the median kind", bench_percentile(times, KINDS, 0.5),
                  "one more paint layer", paint);
        bench_row(work, most, "one more paint layer", paint);
    }
    return 0;
}

/* What a shaped, grained or dual dab costs beside our own round one of the same size. */
#include "brush/strokes.h"
#include "support/measure.h"

enum { SIDE = 2048, RUNS = 7 };

typedef enum { ROUND, GRAINED, MOVING_GRAIN, DUAL, KINDS } Kind;

static const char *const kind_names[] = {"round", "shaped, grained", "shaped, with moving grain",
                                         "shaped, grained, with a dual a quarter apart"};

/* Each stamp at its own angle, so that nothing could be gained by keeping one for the next. */
static ScuBrush *shaped_brush(double radius)
{
    ScuBrush *brush = strokes_round_brush(radius);
    g_ptr_array_add(brush->tips, strokes_noise_image(400, 1, true));
    brush->settings.angle_jitter = 1;
    return brush;
}

static ScuBrush *brush_of(Kind kind, double radius)
{
    if (kind == ROUND)
        return strokes_round_brush(radius);
    ScuBrush *brush = shaped_brush(radius);
    brush->grain = strokes_noise_image(256, 1, false);
    brush->settings.grain_anchor = kind == MOVING_GRAIN ? SCU_GRAIN_STAMP : SCU_GRAIN_CANVAS;
    if (kind == DUAL) {
        brush->dual = shaped_brush(radius);
        scu_brush_set_spacing(brush->dual, 0.25);
    }
    return brush;
}

/* A large tip must be brought down to size before its first dab. */
static void time_first_use(ScuSession *session)
{
    g_autoptr(ScuBrush) brush = strokes_round_brush(50);
    g_ptr_array_add(brush->tips, strokes_noise_image(2500, 1, true));
    g_autoptr(GArray) tap = strokes_line((ScuPoint){300, 300}, (ScuPoint){300, 300}, 1);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    double start = bench_now_ms();
    strokes_play(session, &options, tap, 1);
    bench_row("The first tap with a tip of 2500 x 2500", bench_now_ms() - start, "a 120 Hz frame",
              1000.0 / 120);
}

int main(void)
{
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", SIDE, SIDE);
    picture_put(session, picture_dense((ScuRect){0, 0, SIDE, SIDE}, 1, true));
    bench_heading("1000 dabs, a tenth of their width apart, two samples a batch");

    for (int radius = 4; radius <= 256; radius *= 4) {
        g_autoptr(GArray) samples =
            strokes_scribble((ScuRect){300, 300, 5 * radius, 5 * radius}, 100);
        g_autoptr(GArray) loops = g_array_new(false, false, sizeof(ScuPenSample));
        for (int loop = 0; loop < 5; loop++)
            g_array_append_vals(loops, samples->data, samples->len);
        for (guint i = 0; i < loops->len; i++)
            g_array_index(loops, ScuPenSample, i).time = i / 240.0;

        double times[KINDS][RUNS];
        g_autoptr(GPtrArray) brushes =
            g_ptr_array_new_with_free_func((GDestroyNotify)scu_brush_unref);
        for (Kind kind = ROUND; kind < KINDS; kind++)
            g_ptr_array_add(brushes, brush_of(kind, radius));
        for (int run = 0; run < RUNS * KINDS; run++) {
            ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
            options.brush = brushes->pdata[run % KINDS];
            double start = bench_now_ms();
            size_t dabs = strokes_play(session, &options, loops, 2).dabs;
            times[run % KINDS][run / KINDS] = (bench_now_ms() - start) * 1000 / (double)dabs;
            bench_run(session, "{'op':'undo'}");
        }
        for (Kind kind = GRAINED; kind < KINDS; kind++) {
            g_autofree char *work = g_strdup_printf("Round, radius %d", radius);
            bench_row(work, bench_percentile(times[ROUND], RUNS, 0), kind_names[kind],
                      bench_percentile(times[kind], RUNS, 0));
        }
    }
    time_first_use(session);
    return 0;
}

/* What it costs that a grain never repeats, beside laying the same picture side by side. */
#include "brush/grain.h"

#include "brush/strokes.h"
#include "document/paper.h"
#include "support/measure.h"

enum { SIDE = 2048, TILES = 1024, RUNS = 15 };

typedef enum { SIDE_BY_SIDE, PATCHWORK, PAPER, KINDS } Kind;

static ScuBrush *brush_of(Kind kind, double radius)
{
    ScuBrush *brush = strokes_round_brush(radius);
    brush->grain = strokes_noise_image(512, 1, false);
    brush->settings.grain_repeats = kind == SIDE_BY_SIDE;
    brush->settings.paper = kind == PAPER;
    return brush;
}

static void lay_tiles(void *grain)
{
    uint16_t plane[SCU_TILE_AREA];
    for (int i = 0; i < TILES; i++)
        scu_canvas_grain_lay(grain, (ScuTilePos){i % 32, i / 32}, plane);
}

static void report(const char *work, const double ms[KINDS])
{
    g_autofree char *own = g_strconcat(work, ", its own grain", NULL);
    g_autofree char *paper = g_strconcat(work, ", the paper", NULL);
    bench_row(own, ms[PATCHWORK], "a grain that repeats", ms[SIDE_BY_SIDE]);
    bench_row(paper, ms[PAPER], "a grain that repeats", ms[SIDE_BY_SIDE]);
}

static void time_tiles(const ScuPaper *paper)
{
    double ms[KINDS];
    for (Kind kind = 0; kind < KINDS; kind++) {
        g_autoptr(ScuBrush) brush = brush_of(kind, 1);
        ScuCanvasGrain grain = scu_canvas_grain(brush, paper, 1, 0);
        ms[kind] = bench_median_ms(lay_tiles, &grain, RUNS);
    }
    report("Laying 1,024 tiles", ms);
}

static void time_strokes(ScuSession *session, int radius)
{
    g_autoptr(GArray) samples = strokes_scribble((ScuRect){100, 100, SIDE - 200, SIDE - 200}, 600);
    g_autoptr(GPtrArray) brushes = g_ptr_array_new_with_free_func((GDestroyNotify)scu_brush_unref);
    double least[KINDS];
    for (Kind kind = 0; kind < KINDS; kind++) {
        g_ptr_array_add(brushes, brush_of(kind, radius));
        least[kind] = INFINITY;
    }
    for (int run = 0; run < RUNS * KINDS; run++) {
        ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
        options.brush = brushes->pdata[run % KINDS];
        double start = bench_now_ms();
        strokes_play(session, &options, samples, 2);
        least[run % KINDS] = fmin(least[run % KINDS], bench_now_ms() - start);
        bench_run(session, "{'op':'undo'}");
    }
    g_autofree char *work = g_strdup_printf("A long stroke of radius %d", radius);
    report(work, least);
}

static void make_paper(void *recipe)
{
    scu_paper_unref(scu_paper_new(recipe));
}

int main(void)
{
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", SIDE, SIDE);
    bench_heading("Grain and paper");
    ScuPaperRecipe recipe = {SCU_PAPER_COLD_PRESS, 1, 1};
    g_autoptr(ScuPaper) paper = scu_paper_new(&recipe);
    time_tiles(paper);
    for (int radius = 2; radius <= 32; radius *= 4)
        time_strokes(session, radius);
    for (int times = 1; times <= 2; times++) {
        recipe.scale = times;
        g_autofree char *work = g_strdup_printf("Making the paper at %d dpi, once", 300 * times);
        bench_row(work, bench_median_ms(make_paper, &recipe, 5), "a 120 Hz frame", 1000.0 / 120);
    }
    return 0;
}

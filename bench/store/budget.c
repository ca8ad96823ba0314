/* More paint than the memory budget holds:
 *
 *     build/bench/bench-budget [SIDE [LAYERS [BUDGET_MB [PAINT_MB]]]]
 *
 * By default it is 200 layers of 16384², with 3 GB of paint under a budget of 2 GB. */
#include "support/measure.h"

#include "tile/pixels.h"

#include <scumble/store.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static void report(const char *work, double ms)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("| %s | %.0f ms | %ld MB | %.2f× |\n", work, ms, usage.ru_maxrss >> 10,
           (double)usage.ru_maxrss * 1024 / (double)scu_memory_budget());
    fflush(stdout);
}

static int argument(int count, char **arguments, int index, int otherwise)
{
    return index < count ? atoi(arguments[index]) : otherwise;
}

int main(int count, char **arguments)
{
    int side = argument(count, arguments, 1, 16384);
    int layers = argument(count, arguments, 2, 200);
    size_t budget = (size_t)argument(count, arguments, 3, 2048) << 20;
    double paint = argument(count, arguments, 4, 3 * (int)(budget >> 21)) * 0x1p20;
    int patch = MIN((int)sqrt(paint / layers / sizeof(ScuPixel)), side - 1);
    scu_set_memory_budget(budget);
    bench_enter_scratch_folder();
    printf("\n%d layers of %d², %.0f MB of paint, a budget of %zu MB\n\n", layers, side,
           paint / 0x1p20, budget >> 20);
    printf("| Work | Time | Peak memory so far | Of the budget |\n|---|--:|--:|--:|\n");

    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(ScuSession) session = scu_session_new();
    double start = bench_now_ms();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", side, side);
    for (int i = 0; i < layers; i++) {
        ScuRect rect = {g_rand_int_range(rand, 0, side - patch),
                        g_rand_int_range(rand, 0, side - patch), patch, patch};
        if (i > 0)
            bench_run(session, "{'op':'layer.add'}");
        picture_put(session, picture_dense(rect, i, false));
        bench_run(session, "{'op':'stroke','radius':40,'points':[[0,%d,%d,1],[1,%d,%d,1]]}", rect.x,
                  rect.y, rect.x + patch, rect.y + patch);
    }
    report("Paint, unsaved", bench_now_ms() - start);
    report("Undo all", bench_run(session, "{'op':'undo','steps':%d}", 3 * layers));
    report("Redo all", bench_run(session, "{'op':'redo','steps':%d}", 3 * layers));
    report("Show at full size", bench_run(session, "{'op':'render'}"));
    report("Save", bench_run(session, "{'op':'save','path':'a.scumble'}"));
    report("Export a PNG", bench_run(session, "{'op':'export','path':'a.png'}"));
    report("Open", bench_run(session, "{'op':'open','path':'a.scumble'}"));
    return 0;
}

#include "compose/adjustment.h"
#include "compose/dialect.h"
#include "compose/stages.h"

/* A function for each stage, so that a stage is chosen once for many pixels. */
#define DEFINE_RUNNER(constant, formula)                                                           \
    static void run_##formula(const float *restrict settings, float *restrict red, int stride,     \
                              int count)                                                           \
    {                                                                                              \
        for (float *at = red; at < red + count; at += SCU_LANES) {                                 \
            Rgb c = rgb(v_load(at), v_load(at + stride), v_load(at + 2 * stride));                 \
            c = stage_##formula(c, settings);                                                      \
            v_store(at, c.r);                                                                      \
            v_store(at + stride, c.g);                                                             \
            v_store(at + 2 * stride, c.b);                                                         \
        }                                                                                          \
    }
SCU_STAGES(DEFINE_RUNNER)

#define NAME_RUNNER(constant, formula) run_##formula,
static void (*const runners[])(const float *, float *, int, int) = {SCU_STAGES(NAME_RUNNER)};

static void adjust_colors(const ScuAdjustment *adjustment, float *red, int stride, int count)
{
    const float *numbers = (const float *)adjustment->numbers->data;
    for (guint at = 0; at < adjustment->numbers->len; at += STAGE_HEAD + count_at(numbers, at + 1))
        runners[count_at(numbers, at)](numbers + at + STAGE_HEAD, red, stride, count);
}

static void adjust_pixels(const ScuAdjustment *adjustment, ScuPixels *to, const ScuPixels *from,
                          int rows)
{
    enum { RUN = 4 * SCU_TILE_SIDE };
    alignas(64) float colors[3 * RUN];
    for (int start = 0; start < rows * SCU_TILE_SIDE; start += RUN) {
        int count = MIN(RUN, rows * SCU_TILE_SIDE - start);
        for (int i = 0; i < count; i += SCU_LANES) {
            Rgb c = straight(v_load_steps(from, start + i));
            v_store(colors + i, c.r);
            v_store(colors + RUN + i, c.g);
            v_store(colors + 2 * RUN + i, c.b);
        }
        adjust_colors(adjustment, colors, RUN, count);
        for (int i = 0; i < count; i += SCU_LANES) {
            Rgba pixel = {v_load(colors + i), v_load(colors + RUN + i),
                          v_load(colors + 2 * RUN + i), v_load_steps(from, start + i).a};
            v_store_steps(to, start + i, v_premultiply(pixel));
        }
    }
}

const ScuAdjustmentKernels SCU_FOR_TIER(scu_adjustment_kernels) = {adjust_colors, adjust_pixels};

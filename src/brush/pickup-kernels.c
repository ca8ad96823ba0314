#include "brush/column.h"
#include "brush/kubelka-munk.h"
#include "brush/pickup.h"
#include "brush/pigment.h"

/* The sums after the four channels'. */
enum { WEIGHT = SCU_CHANNELS, FIRST_BAND, SUMS = FIRST_BAND + BANDS };
G_STATIC_ASSERT(SUMS == G_N_ELEMENTS(((ScuPickup *)NULL)->sums));
/* Paint has its scattering in place of a last band. */
enum { SCATTERING = FIRST_BAND + PIGMENT_BANDS };
G_STATIC_ASSERT(SCATTERING + 1 == SUMS);

SCU_INLINE void add_column(ScuPickup *pickup, const ScuPixels *pixels, Column column, vint inside,
                           bool pigment, bool as_paint)
{
    vfloat coverage[COLUMN_CAPACITY];
    cover_ellipse(coverage, column, &pickup->footprint);
    vfloat sums[SUMS] = {0};
    for (int row = 0; row < column.rows; row++) {
        Rgba pixel = v_load_steps(pixels, column_index(column, row));
        sums[SCU_R] += coverage[row] * pixel.r;
        sums[SCU_G] += coverage[row] * pixel.g;
        sums[SCU_B] += coverage[row] * pixel.b;
        sums[SCU_A] += coverage[row] * pixel.a;
        sums[WEIGHT] += coverage[row] * SCU_FIX15_ONE;
        if (!pigment)
            continue;
        Rgba color = v_straighten(pixel);
        if (as_paint) {
            Pigment paint = pigment_scaled(pigment_of(color), coverage[row] * pixel.a);
#pragma GCC unroll 6
            for (int band = 0; band < PIGMENT_BANDS; band++)
                sums[FIRST_BAND + band] += paint.absorption[band];
            sums[SCATTERING] += paint.scattering;
            continue;
        }
#pragma GCC unroll 7
        for (int band = 0; band < BANDS; band++)
            sums[FIRST_BAND + band] += coverage[row] * pixel.a * v_log2(reflectance(color, band));
    }
    int count = pigment ? SUMS : FIRST_BAND;
#pragma GCC unroll 12
    for (int i = 0; i < count; i++)
        v_store(pickup->sums[i], v_load(pickup->sums[i]) + v_pick(inside, sums[i], v_splat(0)));
}

static void add(ScuPickup *pickup, const ScuPixels *pixels, ScuRect part)
{
    int step = pickup->row_step;
    for (int x = part.x & -SCU_LANES; x < scu_rect_right(part); x += SCU_LANES) {
        ScuRect rows =
            scu_footprint_rows(&pickup->footprint, (ScuRect){x, part.y, SCU_LANES, part.height});
        int top = rows.y + ((pickup->row_remainder - rows.y) & (step - 1));
        if (top >= scu_rect_bottom(rows))
            continue;
        Column column = {x, top, (scu_rect_bottom(rows) - top + step - 1) / step, step};
        vint inside = v_lane_numbers() + x < scu_rect_right(part);
        if (pickup->as_paint)
            add_column(pickup, pixels, column, inside, true, true);
        else if (pickup->pigment > 0)
            add_column(pickup, pixels, column, inside, true, false);
        else
            add_column(pickup, pixels, column, inside, false, false);
    }
}

static float total(const ScuPickup *pickup, int sum)
{
    return v_sum(v_load(pickup->sums[sum]));
}

static ScuColor mean(const ScuPickup *pickup)
{
    float paint = total(pickup, SCU_A);
    if (paint <= 0)
        return (ScuColor){0};
    Rgba color = {v_splat(total(pickup, SCU_R) / paint), v_splat(total(pickup, SCU_G) / paint),
                  v_splat(total(pickup, SCU_B) / paint)};
    if (pickup->as_paint) {
        Pigment mixture = {.scattering = v_splat(total(pickup, SCATTERING) / paint)};
        for (int band = 0; band < PIGMENT_BANDS; band++)
            mixture.absorption[band] = v_splat(total(pickup, FIRST_BAND + band) / paint);
        color = pigment_color(mixture);
    } else if (pickup->pigment > 0) {
        vfloat logs[BANDS];
        for (int band = 0; band < BANDS; band++)
            logs[band] = v_splat(total(pickup, FIRST_BAND + band) / paint);
        color = lerp_color(color, mix_pigment(color, logs, v_splat(1)), v_splat(pickup->pigment));
    }
    return (ScuColor){color.r[0], color.g[0], color.b[0], paint / total(pickup, WEIGHT)};
}

static ScuColor mix(ScuColor from, ScuColor to, float share)
{
    const float colors[2][3] = {{(float)from.r, (float)from.g, (float)from.b},
                                {(float)to.r, (float)to.g, (float)to.b}};
    double alpha = from.a + (to.a - from.a) * share;
    if (alpha < 1.0 / SCU_FIX15_ONE)
        return (ScuColor){0};
    Rgba mixed = mix_as_paint(opaque_color(colors[0]), pigment_of(opaque_color(colors[1])),
                              v_splat((float)MIN(to.a * share / alpha, 1)));
    return (ScuColor){mixed.r[0], mixed.g[0], mixed.b[0], alpha};
}

const ScuPickupKernels SCU_FOR_TIER(scu_pickup_kernels) = {.add = add, .mean = mean, .mix = mix};

#include "brush/column.h"
#include "brush/kubelka-munk.h"
#include "brush/pickup.h"
#include "brush/pigment.h"
#include "brush/word-mix.h"

/* The sums after the four channels'. */
enum { WEIGHT = SCU_CHANNELS, FIRST_BAND, SUMS = FIRST_BAND + BANDS };
G_STATIC_ASSERT(SUMS == G_N_ELEMENTS(((ScuPickup *)NULL)->sums));
/* Paint has its scattering in place of a last band. */
enum { SCATTERING = FIRST_BAND + PIGMENT_BANDS };
G_STATIC_ASSERT(SCATTERING + 1 == SUMS);

static void start(ScuPickup *pickup)
{
#pragma GCC unroll 12
    for (int i = 0; i < SUMS; i++)
        v_store(pickup->sums[i], v_splat(0));
}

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

/* Most smudges need only the channels' sums, which a strip two columns wide gives in words. */
static void add_strip(ScuPickup *pickup, const ScuPixels *pixels, Column strip, int right)
{
    /* The sums of a whole strip then fit, as long as they are negative. */
    const float full_weight = 512;
    const ScuFootprint *footprint = &pickup->footprint;
    Chords chords[2];
    for (int i = 0; i < 2; i++) {
        chords[i] = chords_at(footprint->outline, strip_dx(strip, footprint, i));
        chords[i].least_q = v_pick(strip_columns(strip, i) < right, chords[i].least_q, v_splat(1));
    }
    vfloat dy = v_splat(column_dy(strip, footprint));
    vint sums[FIRST_BAND] = {0};
    for (int row = 0; row < strip.rows; row++, dy += (float)strip.step) {
        vwords weights = v_pack_words(
            v_round(v_max(full_weight - full_weight * q_at(chords[0], dy), v_splat(0))),
            v_round(v_max(full_weight - full_weight * q_at(chords[1], dy), v_splat(0))));
#pragma GCC unroll 4
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            vwords values = V_LOAD(vwords, &pixels->plane[channel][column_index(strip, row)]);
            sums[channel] += v_dot_words(-values, weights);
        }
        sums[WEIGHT] += v_dot_words(-words_of(1), weights);
    }
#pragma GCC unroll 5
    for (int i = 0; i < FIRST_BAND; i++)
        v_store(pickup->sums[i], v_load(pickup->sums[i]) - v_to_float(sums[i]) * (1 / full_weight));
}

/* The rows that are read, of those that the footprint covers there. There may be none. */
SCU_INLINE Column sampled_column(const ScuPickup *pickup, ScuRect within)
{
    int step = pickup->row_step;
    ScuRect rows = scu_footprint_rows(&pickup->footprint, within);
    int skipped = (pickup->row_remainder - rows.y) & (step - 1);
    return (Column){within.x, rows.y + skipped,
                    (rows.height - skipped + step - 1) >> __builtin_ctz(step), step};
}

static void add(ScuPickup *pickup, const ScuPixels *pixels, ScuRect part)
{
    bool in_strips =
        !pickup->as_paint && pickup->pigment == 0 && pickup->footprint.kind == SCU_DAB_ROUND;
    int width = in_strips ? WORD_LANES : SCU_LANES, right = scu_rect_right(part);
    for (int x = part.x & -width; x < right; x += width) {
        Column column = sampled_column(pickup, (ScuRect){x, part.y, width, part.height});
        vint inside = v_lane_numbers() + x < right;
        if (column.rows == 0)
            continue;
        if (in_strips)
            add_strip(pickup, pixels, column, right);
        else if (pickup->as_paint)
            add_column(pickup, pixels, column, inside, true, true);
        else if (pickup->pigment > 0)
            add_column(pickup, pixels, column, inside, true, false);
        else
            add_column(pickup, pixels, column, inside, false, false);
    }
}

/* By halves, as the next dab waits for it. */
SCU_INLINE float total(const ScuPickup *pickup, int sum)
{
    vfloat lanes = v_load(pickup->sums[sum]);
#pragma GCC unroll 4
    for (int left = SCU_LANES; left > 1; left /= 2)
        lanes = v_evens(lanes, lanes) + v_odds(lanes, lanes);
    return lanes[0];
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

const ScuPickupKernels SCU_FOR_TIER(scu_pickup_kernels) = {start, add, mean, mix};

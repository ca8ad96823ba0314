#include "edit/basin-kernels.h"

#include "base/simd.h"

static void count_down(float *to, const float *from, const uint64_t *paper, int width)
{
    for (int x = 0; x < width; x += SCU_LANES) {
        int32_t bits = (int32_t)(paper[x / 64] >> x % 64 & 0xffff);
        vint on_paper = (v_splat_int(bits) & (1 << v_lane_numbers())) != 0;
        vfloat last = v_load(from + x);
        v_store(to + x, v_pick(on_paper, v_clamp(last + 1, 1, SCU_MOST_CLEARANCE),
                               v_clamp(last - 1, -SCU_MOST_CLEARANCE, -1)));
    }
}

/* The squared distance by way of the columns that far to either side. `squares` are signed, and a
 * column of the other kind is no further than its own pixel in this row. */
SCU_INLINE vfloat by_way_of(const float *squares, int apart, vfloat sign)
{
    vfloat nearer = v_min(v_load(squares - apart) * sign, v_load(squares + apart) * sign);
    return v_max(nearer, v_splat(0)) + (float)(apart * apart);
}

static void measure(float *clearance, const float *up, const float *down, float *scratch, int width,
                    int padded_width)
{
    enum { AT_ONCE = 4 };
    G_STATIC_ASSERT(SCU_MOST_CLEARANCE % AT_ONCE == 0);
    float *squares = scratch + SCU_MOST_CLEARANCE;
    for (int x = 0; x < padded_width; x += SCU_LANES) {
        vfloat above = v_load(up + x);
        vfloat nearer = v_min(v_abs(above), v_abs(v_load(down + x)));
        v_store(squares + x, nearer * v_pick(above > 0, nearer, -nearer));
    }
    /* The page's edge is no line: its last column goes on. */
    for (int x = 1; x <= SCU_MOST_CLEARANCE; x++)
        squares[-x] = squares[0];
    for (int x = width; x < padded_width + SCU_MOST_CLEARANCE; x++)
        squares[x] = squares[width - 1];

    for (int x = 0; x < padded_width; x += SCU_LANES) {
        vfloat own = v_load(squares + x);
        vfloat sign = v_pick(own > 0, v_splat(1), v_splat(-1));
        vfloat least = own * sign;
        for (int apart = 1; v_any(least > (float)(apart * apart)); apart += AT_ONCE) {
            least = v_min(least, v_min(v_min(by_way_of(squares + x, apart, sign),
                                             by_way_of(squares + x, apart + 1, sign)),
                                       v_min(by_way_of(squares + x, apart + 2, sign),
                                             by_way_of(squares + x, apart + 3, sign))));
        }
        v_store(clearance + x, sign * v_sqrt(least));
    }
}

static void climb(int32_t *next, const float *clearance, int first_index, int stride, int width)
{
    const int steps[] = {-stride, -1, 1, stride, -stride - 1, 1 - stride, stride - 1, stride + 1};
    for (int x = 0; x < width; x += SCU_LANES) {
        vfloat here = v_load(clearance + x);
        vfloat steepest = v_splat(0);
        /* On level ground it goes left or up, so that a plateau is few basins. */
        vint best = v_pick_int(v_load(clearance + x - stride) == here, v_splat_int(-stride),
                               v_load(clearance + x - 1) == here);
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            vfloat slope = (v_load(clearance + x + steps[i]) - here) * (i < 4 ? 1 : 0.7071F);
            best = v_pick_int(slope > steepest, v_splat_int(steps[i]), best);
            steepest = v_max(steepest, slope);
        }
        V_STORE(next + x, best + v_lane_numbers() + (first_index + x));
    }
}

const ScuBasinKernels SCU_FOR_TIER(scu_basin_kernels) = {
    .count_down = count_down,
    .measure = measure,
    .climb = climb,
};

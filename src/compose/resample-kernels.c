/* Weights are worked out for a whole vector of pixels at once. Each pixel's taps are then summed
 * down the window's columns with vectors that run along its rows, and a few pixels' columns are
 * transposed and summed across together. */
#include "compose/resample-kernels.h"

#include "compose/dialect.h"
#include "compose/filters.h"
#include "compose/quads.h"

enum { MAX_TAPS = 2 * SCU_FILTER_LANCZOS * SCU_MAX_FOOTPRINT };

/* From how far the place moves for a step across and for a step down. */
SCU_INLINE vfloat footprint_of(vfloat across, vfloat down)
{
    return v_max(v_sqrt(across * across + down * down), v_splat(1));
}

static void project(ScuMapping *mapping, const float matrix[9], const float limit[4])
{
    float m[9];
    memcpy(m, matrix, sizeof m);
    for (int row = 0; row < SCU_TILE_SIDE; row++) {
        for (int column = 0; column < SCU_TILE_SIDE; column += SCU_LANES) {
            vfloat x = v_to_float(v_lane_numbers() + column) + 0.5F;
            float y = (float)row + 0.5F;
            vfloat w = m[6] * x + (m[7] * y + m[8]);
            vfloat inverse = 1 / w;
            vfloat u = (m[0] * x + (m[1] * y + m[2])) * inverse;
            vfloat v = (m[3] * x + (m[4] * y + m[5])) * inverse;
            vfloat inside =
                v_min(v_min(u - limit[0], v - limit[1]), v_min(limit[2] - u, limit[3] - v));
            vfloat none =
                v_pick(v_min(inside, w - (float)SCU_HORIZON) > 0, v_splat(0), v_splat(NAN));
            int index = row * SCU_TILE_SIDE + column;
            v_store(&mapping->x.place[index], u + none);
            v_store(&mapping->y.place[index], v + none);
            v_store(&mapping->x.footprint[index],
                    footprint_of((m[0] - u * m[6]) * inverse, (m[1] - u * m[7]) * inverse));
            v_store(&mapping->y.footprint[index],
                    footprint_of((m[3] - v * m[6]) * inverse, (m[4] - v * m[7]) * inverse));
        }
    }
}

static void measure(ScuAxisMapping *axis, float widest)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        /* The last column and row look back instead. */
        const float *place = &axis->place[i];
        vfloat here = v_load(place);
        vfloat beside = v_load(place + 1);
        if ((i + SCU_LANES) % SCU_TILE_SIDE == 0)
            beside = v_pick(v_lane_numbers() == SCU_LANES - 1, v_load(place - 1), beside);
        vfloat across = beside - here;
        vfloat down =
            v_load(place + (i < SCU_TILE_AREA - SCU_TILE_SIDE ? 1 : -1) * SCU_TILE_SIDE) - here;
        v_store(&axis->footprint[i], v_min(footprint_of(across, down), v_splat(widest)));
    }
}

static ScuAxisExtent extent(const ScuAxisMapping *axis, ScuRect block)
{
    vfloat low = v_splat(INFINITY);
    vfloat high = -low;
    vfloat narrowest = low;
    vfloat widest = high;
    /* A NaN spreads through sums and products, and the least and greatest pass over it. */
    for (int x = block.x; x < scu_rect_right(block); x += SCU_LANES) {
        vfloat beyond =
            v_pick(v_lane_numbers() + x < scu_rect_right(block), v_splat(0), v_splat(NAN));
        for (int y = block.y; y < scu_rect_bottom(block); y++) {
            vfloat place = v_load(&axis->place[y * SCU_TILE_SIDE + x]) + beyond;
            vfloat footprint = v_load(&axis->footprint[y * SCU_TILE_SIDE + x]) + place * 0;
            low = v_min(place, low);
            high = v_max(place, high);
            narrowest = v_min(footprint, narrowest);
            widest = v_max(footprint, widest);
        }
    }
    ScuAxisExtent all = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int lane = 0; lane < SCU_LANES; lane++)
        all = (ScuAxisExtent){MIN(all.low, low[lane]), MAX(all.high, high[lane]),
                              MIN(all.narrowest, narrowest[lane]), MAX(all.widest, widest[lane])};
    return all;
}

/* For a vector of pixels, along one axis. */
typedef struct {
    vint first, first_of_core;
    vfloat total;
    vfloat weights[MAX_TAPS];
} Taps;

/* In the window's pixels, with their centers at integers. */
SCU_INLINE vfloat place_in_window(const ScuAxisMapping *axis, int index, ScuAxisSampling sampling,
                                  int size)
{
    vfloat place = (v_load(&axis->place[index]) + sampling.offset) * sampling.scale;
    return v_clamp(place - 0.5F, 0, (float)size);
}

SCU_INLINE void weigh(Taps *taps, const ScuAxisMapping *axis, int index, ScuFilter filter,
                      ScuAxisSampling sampling, int size)
{
    vfloat center = place_in_window(axis, index, sampling, size);
    vfloat footprint = v_splat(1);
    if (sampling.core > 2) {
        footprint = v_load(&axis->footprint[index]) * sampling.scale;
        footprint = v_pick(footprint > SCU_UNIT_FOOTPRINT, footprint, v_splat(1));
        footprint = v_min(footprint, v_splat(SCU_MAX_FOOTPRINT));
    }
    vfloat first = v_floor(center - (float)filter * footprint) + 1;
    vfloat step = 1 / footprint;
    taps->first = v_truncate(first);
    taps->first_of_core = v_truncate(v_floor(center - 0.5F * (float)sampling.core) + 1);
    taps->total = v_splat(0);
#pragma GCC unroll 4
    for (int tap = 0; tap < sampling.taps; tap++) {
        taps->weights[tap] = filter_weight((int)filter, (first - center + (float)tap) * step);
        taps->total += taps->weights[tap];
    }
}

/* For a vector of pixels. A quad holds one pixel's value in every channel. */
typedef struct {
    alignas(64) ScuQuad across[MAX_TAPS][SCU_LANES];
    alignas(64) ScuQuad wanted[SCU_LANES];
    alignas(64) float down[MAX_TAPS][SCU_LANES];
    alignas(64) int32_t first[SCU_LANES], core[SCU_LANES]; /* offsets in the window */
} Stencils;

/* Of QUADS_PER_VECTOR pixels, from `lane`. */
SCU_INLINE vfloat sum_taps(const ScuQuad *pixels, ptrdiff_t stride, const Stencils *stencils,
                           int lane, int taps_x, int taps_y)
{
    vfloat sum = {0};
#pragma GCC unroll 4
    for (int x = 0; x < taps_x; x += QUADS_PER_VECTOR) {
        vfloat columns[QUADS_PER_VECTOR] = {0};
#pragma GCC unroll 4
        for (int y = 0; y < taps_y; y++) {
#pragma GCC unroll 4
            for (int i = 0; i < QUADS_PER_VECTOR; i++)
                columns[i] += V_LOAD(vfloat, pixels + y * stride + x + stencils->first[lane + i]) *
                              stencils->down[y][lane + i];
        }
        v_transpose_quads(columns);
#pragma GCC unroll 4
        for (int i = 0; i < QUADS_PER_VECTOR; i++)
            sum += columns[i] * V_LOAD(vfloat, &stencils->across[x + i][lane]);
    }
    return sum;
}

/* Alpha that has left the core's range is brought back with paint of the core's mean colour. */
SCU_INLINE vfloat without_ringing(vfloat sample, const ScuQuad *pixels, ptrdiff_t stride,
                                  const int32_t *cores, int width, int height)
{
    vfloat low = v_splat(INFINITY);
    vfloat high = {0};
    vfloat sum = {0};
#pragma GCC unroll 2
    for (int y = 0; y < height; y++) {
#pragma GCC unroll 2
        for (int x = 0; x < width; x++) {
            vfloat tap = v_collect_quads(pixels + y * stride + x, cores);
            low = v_min(low, tap);
            high = v_max(high, tap);
            sum += tap;
        }
    }
    vfloat lack = v_min(v_max(sample, low), high) - sample;
    vfloat mean = sum / v_alphas(v_max(sum, v_splat(TINY)));
    return v_min(sample + mean * v_alphas(lack), v_alphas(high));
}

/* The lanes of a vector from x, y that lie in the block and have a place. */
SCU_INLINE vint lanes_with_places(const ScuMapping *mapping, ScuRect block, int x, int y)
{
    vfloat place = v_load(&mapping->x.place[y * SCU_TILE_SIDE + x]);
    vfloat column = v_to_float(v_lane_numbers() + (x - block.x));
    return v_min(v_min(column, (float)(block.width - 1) - column), v_abs(place)) >= 0;
}

SCU_INLINE void store_everywhere(ScuQuad *to, vfloat values)
{
    v_store_quads(to, (Rgba){values, values, values, values});
}

SCU_INLINE void make_stencils(Stencils *stencils, const ScuWindow *window,
                              const ScuMapping *mapping, int index, vint wanted, ScuFilter filter,
                              ScuAxisSampling in_x, ScuAxisSampling in_y)
{
    Taps across;
    Taps down;
    weigh(&across, &mapping->x, index, filter, in_x, window->rect.width);
    weigh(&down, &mapping->y, index, filter, in_y, window->rect.height);
    vfloat normal = 1 / (across.total * down.total);
#pragma GCC unroll 4
    for (int tap = 0; tap < in_x.taps; tap++)
        store_everywhere(stencils->across[tap], across.weights[tap]);
#pragma GCC unroll 4
    for (int tap = 0; tap < in_y.taps; tap++)
        v_store(stencils->down[tap], down.weights[tap] * normal);
    int stride = (int)window->stride;
    store_everywhere(stencils->wanted, (vfloat)wanted);
    V_STORE(stencils->first, (down.first * stride + across.first) & wanted);
    V_STORE(stencils->core, (down.first_of_core * stride + across.first_of_core) & wanted);
}

/* Each stage is a long chain of dependent steps. Taking a whole row through one stage before the
 * next gives the processor other pixels to work on meanwhile. */
SCU_INLINE void filter_block(ScuQuads *to, const ScuWindow *window, const ScuMapping *mapping,
                             ScuRect block, ScuFilter filter, ScuAxisSampling in_x,
                             ScuAxisSampling in_y)
{
    const ScuQuad *pixels = window->first;
    ptrdiff_t stride = window->stride;
    int left = block.x & -QUADS_PER_VECTOR;
    int right = scu_rect_right(block);
    for (int y = block.y; y < scu_rect_bottom(block); y++) {
        Stencils stencils[SCU_TILE_SIDE / SCU_LANES];
        for (int x = left & -SCU_LANES; x < right; x += SCU_LANES)
            make_stencils(&stencils[x / SCU_LANES], window, mapping, y * SCU_TILE_SIDE + x,
                          lanes_with_places(mapping, block, x, y), filter, in_x, in_y);

        alignas(64) ScuQuad samples[SCU_TILE_SIDE];
        for (unsigned x = left; (int)x < right; x += QUADS_PER_VECTOR)
            V_STORE(&samples[x], sum_taps(pixels, stride, &stencils[x / SCU_LANES], x % SCU_LANES,
                                          in_x.taps, in_y.taps));

        for (unsigned x = left; (int)x < right; x += QUADS_PER_VECTOR) {
            const Stencils *own = &stencils[x / SCU_LANES];
            vfloat sample = V_LOAD(vfloat, &samples[x]);
            if (filter != SCU_FILTER_BILINEAR)
                sample = without_ringing(sample, pixels, stride, &own->core[x % SCU_LANES],
                                         in_x.core, in_y.core);
            ScuQuad *result = &to->at[y * SCU_TILE_SIDE + x];
            V_STORE(result, v_pick(V_LOAD(vint, &own->wanted[x % SCU_LANES]), sample,
                                   V_LOAD(vfloat, result)));
        }
    }
}

static void pick_nearest(ScuQuads *to, const ScuWindow *window, const ScuMapping *mapping,
                         ScuRect block, const ScuAxisSampling sampling[2])
{
    for (int y = block.y; y < scu_rect_bottom(block); y++) {
        for (int x = block.x; x < scu_rect_right(block); x += SCU_LANES) {
            int index = y * SCU_TILE_SIDE + x;
            vfloat column = place_in_window(&mapping->x, index, sampling[0], window->rect.width);
            vfloat row = place_in_window(&mapping->y, index, sampling[1], window->rect.height);
            vint nearest = v_truncate(row + 0.5F) * (int)window->stride + v_truncate(column + 0.5F);
            for (unsigned left = v_bits(lanes_with_places(mapping, block, x, y)); left;
                 left &= left - 1) {
                int lane = __builtin_ctz(left);
                to->at[index + lane] = window->first[nearest[lane]];
            }
        }
    }
}

/* With constant counts, the usual case of no shrinking becomes straight code. */
SCU_INLINE void filter_by(ScuQuads *to, const ScuWindow *window, const ScuMapping *mapping,
                          ScuRect block, ScuFilter filter, const ScuAxisSampling sampling[2])
{
    ScuAxisSampling in_x = sampling[0];
    ScuAxisSampling in_y = sampling[1];
    if (in_x.core > 2 || in_y.core > 2) {
        filter_block(to, window, mapping, block, filter, in_x, in_y);
        return;
    }
    int taps = 2 * (int)filter;
    filter_block(to, window, mapping, block, filter,
                 (ScuAxisSampling){in_x.offset, in_x.scale, (taps + 3) & -4, 2},
                 (ScuAxisSampling){in_y.offset, in_y.scale, taps, 2});
}

static void sample(ScuQuads *to, const ScuWindow *window, const ScuMapping *mapping, ScuRect block,
                   ScuFilter filter, const ScuAxisSampling sampling[2])
{
    if (filter == SCU_FILTER_NEAREST)
        pick_nearest(to, window, mapping, block, sampling);
    else if (filter == SCU_FILTER_BILINEAR)
        filter_by(to, window, mapping, block, SCU_FILTER_BILINEAR, sampling);
    else if (filter == SCU_FILTER_BICUBIC)
        filter_by(to, window, mapping, block, SCU_FILTER_BICUBIC, sampling);
    else
        filter_by(to, window, mapping, block, SCU_FILTER_LANCZOS, sampling);
}

const ScuResampleKernels SCU_FOR_TIER(scu_resample_kernels) = {
    .project = project,
    .measure = measure,
    .extent = extent,
    .sample = sample,
};

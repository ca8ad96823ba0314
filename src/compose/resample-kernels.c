/* Weights are worked out for a whole vector of pixels at once. Each pixel's taps are then summed
 * down the window's columns with vectors that run along its rows, and a few pixels' columns are
 * transposed and summed across together. A plain scaling shares those sums down between pixels. */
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

SCU_INLINE void store_where(float *to, vint condition, vfloat value)
{
    v_store(to, v_pick(condition, value, v_load(to)));
}

static void set_affine(ScuMapping *mapping, const ScuPixelRows *rows, ScuSlope u, ScuSlope v)
{
    uint64_t columns = 0;
    for (int y = rows->first; y < rows->end; y++)
        columns |= rows->bits[y];
    for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES) {
        if ((columns >> x & ((1 << SCU_LANES) - 1)) == 0)
            continue;
        vfloat column = v_to_float(v_lane_numbers() + x);
        for (int y = rows->first; y < rows->end; y++) {
            vint set = (v_splat_int((uint16_t)(rows->bits[y] >> x)) & 1 << v_lane_numbers()) != 0;
            int i = y * SCU_TILE_SIDE + x;
            store_where(&mapping->x.place[i], set, u.start + u.across * column + u.down * (float)y);
            store_where(&mapping->y.place[i], set, v.start + v.across * column + v.down * (float)y);
            store_where(&mapping->x.footprint[i], set, v_splat(u.footprint));
            store_where(&mapping->y.footprint[i], set, v_splat(v.footprint));
        }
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

/* Weights */

/* For a vector of pixels, along one axis. */
typedef struct {
    vint first;
    vfloat offset, step; /* of the first tap from the sample, and of each from the last */
} Taps;

/* In the window's pixels, with their centers at integers. */
SCU_INLINE vfloat place_in_window(vfloat place, ScuAxisSampling sampling, int size)
{
    return v_clamp((place + sampling.offset) * sampling.scale - 0.5F, 0, (float)size);
}

SCU_INLINE Taps taps_at(vfloat place, vfloat footprint, ScuFilter filter, ScuAxisSampling sampling,
                        int size)
{
    vfloat center = place_in_window(place, sampling, size);
    footprint = v_min(footprint * sampling.scale, v_splat(SCU_MAX_FOOTPRINT));
    footprint = sampling.core > 2 ? v_pick(footprint > SCU_UNIT_FOOTPRINT, footprint, v_splat(1))
                                  : v_splat(1);
    vfloat first = v_floor(center - (float)filter * footprint) + 1;
    vfloat step = 1 / footprint;
    return (Taps){v_truncate(first), (first - center) * step, step};
}

/* Gives their total. */
SCU_INLINE vfloat weigh(vfloat weights[MAX_TAPS], Taps taps, ScuFilter filter, int count)
{
    vfloat total = v_splat(0);
#pragma GCC unroll 8
    for (int tap = 0; tap < count; tap++)
        total += weights[tap] = filter_weight((int)filter, taps.offset + (float)tap * taps.step);
    return total;
}

/* For a vector of pixels. */
typedef struct {
    Taps x, y;
    vint wanted;
    vint first; /* an offset in the window, in bytes */
    vfloat down[MAX_TAPS];
    ScuQuad across[MAX_TAPS][SCU_LANES]; /* one pixel's weight in every channel */
} Stencils;

/* The lanes of a vector from x, y that lie in the block and have a place. */
SCU_INLINE vint lanes_with_places(const ScuSampling *job, int x, int y)
{
    vfloat place = v_load(&job->mapping->x.place[y * SCU_TILE_SIDE + x]);
    vfloat column = v_to_float(v_lane_numbers() + (x - job->block.x));
    return v_min(v_min(column, (float)(job->block.width - 1) - column), v_abs(place)) >= 0;
}

SCU_INLINE void place_stencils(Stencils *stencils, const ScuSampling *job, int x, int y)
{
    const ScuAxisMapping *u = &job->mapping->x, *v = &job->mapping->y;
    ScuRect window = job->window->rect;
    int i = y * SCU_TILE_SIDE + x;
    Taps across = stencils->x =
        taps_at(v_load(&u->place[i]), v_load(&u->footprint[i]), job->filter, job->x, window.width);
    Taps down = stencils->y = job->is_separable
                                  ? (Taps){0}
                                  : taps_at(v_load(&v->place[i]), v_load(&v->footprint[i]),
                                            job->filter, job->y, window.height);
    int stride = (int)job->window->stride;
    vint wanted = stencils->wanted = lanes_with_places(job, x, y);
    stencils->first = (down.first * stride + across.first) * (int)sizeof(ScuQuad) & wanted;
}

/* Separable stencils have one row, which is already summed down. */
SCU_INLINE void weigh_stencils(Stencils *stencils, const ScuSampling *job)
{
    vfloat across[MAX_TAPS];
    vfloat total = weigh(across, stencils->x, job->filter, job->x.taps);
#pragma GCC unroll 8
    for (int tap = 0; tap < job->x.taps; tap++)
        v_store_quads(stencils->across[tap],
                      (Rgba){across[tap], across[tap], across[tap], across[tap]});
    int rows = job->is_separable ? 1 : job->y.taps;
    total *= weigh(stencils->down, stencils->y, job->filter, rows);
    vfloat normal = 1 / total;
#pragma GCC unroll 8
    for (int tap = 0; tap < rows; tap++)
        stencils->down[tap] *= normal;
}

/* Sums */

/* Of QUADS_PER_VECTOR pixels, from `lane`. Loads are what limits this. */
SCU_INLINE vfloat sum_taps(const ScuQuad *pixels, ptrdiff_t stride, const Stencils *stencils,
                           int lane, int taps_x, int taps_y)
{
    const ScuQuad *firsts[QUADS_PER_VECTOR];
#pragma GCC unroll 4
    for (int i = 0; i < QUADS_PER_VECTOR; i++)
        firsts[i] = (const void *)((const char *)pixels + (uint32_t)stencils->first[lane + i]);
    vfloat sum = {0};
#pragma GCC unroll 8
    for (int x = 0; x < taps_x; x += QUADS_PER_VECTOR) {
        /* A whole vector for one last column would mostly cross a cache line for nothing. */
        bool is_last = x + 1 == taps_x;
        vfloat columns[QUADS_PER_VECTOR] = {0};
        ScuQuad last[QUADS_PER_VECTOR] = {0};
#pragma GCC unroll 8
        for (int y = 0; y < taps_y; y++) {
            vfloat weights[QUADS_PER_VECTOR];
            v_splat_each(weights, (const float *)&stencils->down[y] + lane);
#pragma GCC unroll 4
            for (int i = 0; i < QUADS_PER_VECTOR; i++) {
                if (is_last)
                    last[i] += firsts[i][y * stride + x] * V_LOAD(ScuQuad, &weights[i]);
                else
                    columns[i] += V_LOAD(vfloat, firsts[i] + y * stride + x) * weights[i];
            }
        }
        if (is_last)
            columns[0] = v_join_quads(last);
        else
            v_transpose_quads(columns);
#pragma GCC unroll 4
        for (int i = 0; i < QUADS_PER_VECTOR; i++) {
            if (x + i < taps_x)
                sum += columns[i] * V_LOAD(vfloat, &stencils->across[x + i][lane]);
        }
    }
    return sum;
}

/* A row of the window, filtered down its columns with the weights of one lane. */
SCU_INLINE void sum_down(ScuQuad *to, const ScuWindow *window, int top, const vfloat *weights,
                         int lane, int taps)
{
    enum { AT_ONCE = 4 };
    const ScuQuad *first = window->first + top * window->stride;
    for (int x = 0; x < window->rect.width; x += AT_ONCE * QUADS_PER_VECTOR) {
        vfloat sums[AT_ONCE] = {0};
        for (int tap = 0; tap < taps; tap++) {
#pragma GCC unroll 4
            for (int i = 0; i < AT_ONCE; i++)
                sums[i] += V_LOAD(vfloat, first + tap * window->stride + x + i * QUADS_PER_VECTOR) *
                           weights[tap][lane];
        }
#pragma GCC unroll 4
        for (int i = 0; i < AT_ONCE; i++)
            V_STORE(to + x + i * QUADS_PER_VECTOR, sums[i]);
    }
}

/* Rows */

/* Sums a row's taps from `pixels`, and stores those that are wanted. */
SCU_INLINE void filter_row(const ScuSampling *job, int y, const Stencils *stencils,
                           const ScuQuad *pixels, int taps_y)
{
    int right = scu_rect_right(job->block);
    for (int x = job->block.x & -SCU_LANES; x < right; x += SCU_LANES) {
        const Stencils *own = &stencils[x / SCU_LANES];
        ScuQuad *result = &job->to->at[y * SCU_TILE_SIDE + x];
        alignas(64) ScuQuad some[SCU_LANES];
        ScuQuad *to = v_all(own->wanted) ? result : some;
        for (int lane = MAX(job->block.x - x, 0) & -QUADS_PER_VECTOR;
             lane < MIN(right - x, SCU_LANES); lane += QUADS_PER_VECTOR)
            V_STORE(to + lane,
                    sum_taps(pixels, job->window->stride, own, lane, job->x.taps, taps_y));
        for (unsigned left = to == some ? v_bits(own->wanted) : 0; left; left &= left - 1)
            result[__builtin_ctz(left)] = some[__builtin_ctz(left)];
    }
}

SCU_INLINE void make_row_of_stencils(Stencils *stencils, const ScuSampling *job, int y)
{
    for (int x = job->block.x & -SCU_LANES; x < scu_rect_right(job->block); x += SCU_LANES)
        place_stencils(&stencils[x / SCU_LANES], job, x, y);
    for (int x = job->block.x & -SCU_LANES; x < scu_rect_right(job->block); x += SCU_LANES)
        weigh_stencils(&stencils[x / SCU_LANES], job);
}

/* Each stage is a long chain of dependent steps. Taking a whole row through one stage before the
 * next gives the processor other pixels to work on meanwhile. */
SCU_INLINE void filter_block(ScuSampling job)
{
    job.is_separable = false;
    for (int y = job.block.y; y < scu_rect_bottom(job.block); y++) {
        Stencils stencils[SCU_TILE_SIDE / SCU_LANES];
        make_row_of_stencils(stencils, &job, y);
        filter_row(&job, y, stencils, job.window->first, job.y.taps);
    }
}

static void filter_separably(const ScuSampling *given)
{
    ScuSampling job = *given;
    job.is_separable = true;
    Stencils stencils[SCU_TILE_SIDE / SCU_LANES];
    make_row_of_stencils(stencils, &job, job.block.y);
    const ScuAxisMapping *v = &job.mapping->y;
    int bottom = scu_rect_bottom(job.block);
    for (int y = job.block.y; y < bottom; y += SCU_LANES) {
        vint rows = v_min_int(v_lane_numbers() + y, v_splat_int(bottom - 1));
        vint index = rows * SCU_TILE_SIDE + job.block.x;
        Taps down = taps_at(v_gather(v->place, index), v_gather(v->footprint, index), job.filter,
                            job.y, job.window->rect.height);
        vfloat weights[MAX_TAPS];
        vfloat normal = 1 / weigh(weights, down, job.filter, job.y.taps);
        for (int tap = 0; tap < job.y.taps; tap++)
            weights[tap] *= normal;
        for (int lane = 0; lane < MIN(SCU_LANES, bottom - y); lane++) {
            alignas(64) ScuQuad sums[SCU_WIDEST_SEPARABLE_WINDOW + SCU_LANES];
            sum_down(sums, job.window, down.first[lane], weights, lane, job.y.taps);
            filter_row(&job, y + lane, stencils, sums, 1);
        }
    }
}

static void pick_nearest(const ScuSampling *job)
{
    const ScuWindow *window = job->window;
    for (int y = job->block.y; y < scu_rect_bottom(job->block); y++) {
        for (int x = job->block.x; x < scu_rect_right(job->block); x += SCU_LANES) {
            int index = y * SCU_TILE_SIDE + x;
            vfloat column =
                place_in_window(v_load(&job->mapping->x.place[index]), job->x, window->rect.width);
            vfloat row =
                place_in_window(v_load(&job->mapping->y.place[index]), job->y, window->rect.height);
            vint nearest = v_truncate(row + 0.5F) * (int)window->stride + v_truncate(column + 0.5F);
            for (unsigned left = v_bits(lanes_with_places(job, x, y)); left; left &= left - 1) {
                int lane = __builtin_ctz(left);
                job->to->at[index + lane] = window->first[nearest[lane]];
            }
        }
    }
}

/* With constant counts, the usual cases become straight code: any filter where nothing shrinks, and
 * the default one where little does. */
#define UNROLLED_FILTERS(X)                                                                        \
    X(BILINEAR, 2) X(BICUBIC, 4) X(BICUBIC, 5) X(BICUBIC, 6) X(BICUBIC, 8) X(LANCZOS, 6)

#define DEFINE_UNROLLED(kind, count)                                                               \
    static void filter_##kind##_##count(const ScuSampling *given)                                  \
    {                                                                                              \
        ScuSampling job = *given;                                                                  \
        job.filter = SCU_FILTER_##kind;                                                            \
        job.x.taps = job.y.taps = count;                                                           \
        if ((count) == 2 * SCU_FILTER_##kind)                                                      \
            job.x.core = job.y.core = 2;                                                           \
        filter_block(job);                                                                         \
    }
UNROLLED_FILTERS(DEFINE_UNROLLED)

static void filter_any(const ScuSampling *job)
{
    filter_block(*job);
}

typedef void (*BlockFilter)(const ScuSampling *job);

static BlockFilter block_filter_for(const ScuSampling *job)
{
#define NAME_UNROLLED(kind, count) [SCU_FILTER_##kind][count] = filter_##kind##_##count,
    static const BlockFilter unrolled[SCU_FILTER_LANCZOS + 1][MAX_TAPS + 1] = {
        UNROLLED_FILTERS(NAME_UNROLLED)};
    if (job->is_separable)
        return filter_separably;
    BlockFilter quick = job->x.taps == job->y.taps ? unrolled[job->filter][job->x.taps] : NULL;
    return quick ? quick : filter_any;
}

/* Ringing */

/* A range of alpha is two signed words: the least and the negated greatest, both counted from one
 * half. So one minimum of two ranges gives that of both. */
enum { HALF = SCU_FIX15_ONE / 2 };

SCU_INLINE vint joined_ranges(const int32_t *first, const int32_t *second)
{
    int16_t words[2][2 * SCU_LANES];
    memcpy(words[0], first, sizeof words[0]);
    memcpy(words[1], second, sizeof words[1]);
    for (int i = 0; i < 2 * SCU_LANES; i++)
        words[0][i] = MIN(words[0][i], words[1][i]);
    return V_LOAD(vint, words[0]);
}

/* Each pass at most doubles the run of pixels, `step` apart, that a range covers. */
static void widen_ranges(int32_t *ranges, ptrdiff_t count, ptrdiff_t step, int run)
{
    for (int covered = 1; covered < run; covered *= 2) {
        ptrdiff_t ahead = MIN(covered, run - covered) * step;
        for (ptrdiff_t i = 0; i < count - ahead; i += SCU_LANES)
            V_STORE(&ranges[i], joined_ranges(&ranges[i], &ranges[i + ahead]));
    }
}

/* A new array, with the range in the core that starts at each pixel of the window. Its rows are
 * `stride` apart. */
static int32_t *find_alpha_ranges(const ScuSampling *job, int stride)
{
    const ScuWindow *window = job->window;
    ptrdiff_t count = (ptrdiff_t)window->rect.height * stride;
    int32_t *ranges = g_aligned_alloc(count + SCU_LANES, sizeof *ranges, sizeof(vint));
    for (int y = 0; y < window->rect.height; y++) {
        const ScuQuad *row = window->first + y * window->stride;
        for (int x = 0; x < stride; x += SCU_LANES) {
            vuint alpha = (vuint)v_round(v_load_quads(row + x).a) - HALF;
            V_STORE(&ranges[y * stride + x], (alpha & 0xffff) | -alpha << 16);
        }
    }
    widen_ranges(ranges, count, 1, job->x.core);
    widen_ranges(ranges, count, stride, job->y.core);
    return ranges;
}

/* Alpha that has left the core's range is brought back with paint of the core's mean colour. */
SCU_INLINE ScuQuad without_ringing(ScuQuad sample, const ScuSampling *job, int core, int32_t range)
{
    ScuQuad sum = {0};
    for (int y = 0; y < job->y.core; y++) {
        for (int x = 0; x < job->x.core; x++)
            sum += job->window->first[core + y * job->window->stride + x];
    }
    float low = (float)(HALF + (int16_t)range), high = (float)(HALF - (range >> 16));
    float alpha = MAX(sample[SCU_A], low);
    sample += sum * ((MIN(alpha, high) - sample[SCU_A]) / MAX(sum[SCU_A], TINY));
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        sample[channel] = MIN(sample[channel], high);
    return sample;
}

/* The lanes that are out of range by more than rounding would hide. */
SCU_INLINE vint lanes_that_ring(const ScuQuad *samples, vint ranges)
{
    const float slack = 0.25F;
    Rgba sample = v_load_quads(samples);
    vfloat low = v_to_float((vint)((vuint)ranges << 16) >> 16) + (HALF - slack);
    vfloat high = (HALF + slack) - v_to_float(ranges >> 16);
    vfloat most = v_max(v_max(sample.r, sample.g), v_max(sample.b, sample.a));
    return v_min(sample.a - low, high - most) < 0;
}

SCU_INLINE vint first_of_core(const float *places, ScuAxisSampling sampling, int size)
{
    vfloat center = place_in_window(v_load(places), sampling, size);
    return v_truncate(v_floor(center - 0.5F * (float)sampling.core) + 1);
}

/* Few pixels ring, so all are tested before any is mended. */
static void remove_ringing(ScuSampling job)
{
    int stride = (job.window->rect.width + SCU_LANES - 1) & -SCU_LANES;
    int32_t *ranges = find_alpha_ranges(&job, stride);
    alignas(64) int32_t cores[SCU_TILE_AREA], found[SCU_TILE_AREA];
    uint64_t ringing[SCU_TILE_SIDE] = {0};
    ScuRect block = job.block, window = job.window->rect;
    for (int y = block.y; y < scu_rect_bottom(block); y++) {
        for (int x = block.x & -SCU_LANES; x < scu_rect_right(block); x += SCU_LANES) {
            int i = y * SCU_TILE_SIDE + x;
            vint wanted = lanes_with_places(&job, x, y);
            vint column = first_of_core(&job.mapping->x.place[i], job.x, window.width);
            vint row = first_of_core(&job.mapping->y.place[i], job.y, window.height);
            vint range = v_gather_int(ranges, (row * stride + column) & wanted);
            V_STORE(&cores[i], row * (int)job.window->stride + column);
            V_STORE(&found[i], range);
            vint rings = lanes_that_ring(&job.to->at[i], range);
            ringing[y] |= (uint64_t)v_bits(rings & wanted) << x;
        }
    }
    for (int y = block.y; y < scu_rect_bottom(block); y++) {
        for (uint64_t left = ringing[y]; left; left &= left - 1) {
            int i = y * SCU_TILE_SIDE + __builtin_ctzll(left);
            job.to->at[i] = without_ringing(job.to->at[i], &job, cores[i], found[i]);
        }
    }
    g_aligned_free(ranges);
}

static void sample(const ScuSampling *job)
{
    if (job->filter == SCU_FILTER_NEAREST) {
        pick_nearest(job);
        return;
    }
    block_filter_for(job)(job);
    if (job->filter != SCU_FILTER_BILINEAR)
        remove_ringing(*job);
}

const ScuResampleKernels SCU_FOR_TIER(scu_resample_kernels) = {
    .project = project,
    .measure = measure,
    .set_affine = set_affine,
    .extent = extent,
    .sample = sample,
};

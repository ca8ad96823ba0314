#include "compose/resample.h"

#include "compose/resample-kernels.h"

const char *const scu_filter_names[] = {"nearest", "bilinear", "bicubic", "lanczos", NULL};

static void project(ScuMapping *mapping, const ScuMatrix *to_source, ScuBox limit, ScuTilePos pos)
{
    ScuRect tile = scu_tile_rect(pos);
    double middle[] = {tile.x + tile.width / 2.0, tile.y + tile.height / 2.0};
    scu_matrix_apply(to_source, middle);
    int x = mapping->x.origin = (int)fmin(fmax(middle[0], limit.left), limit.right);
    int y = mapping->y.origin = (int)fmin(fmax(middle[1], limit.top), limit.bottom);

    ScuMatrix local = scu_matrix_then(scu_matrix_then(scu_matrix_move(tile.x, tile.y), *to_source),
                                      scu_matrix_move(-x, -y));
    float matrix[9];
    for (int i = 0; i < 9; i++)
        matrix[i] = (float)local.m[i];
    const float local_limit[] = {(float)(limit.left - x), (float)(limit.top - y),
                                 (float)(limit.right - x), (float)(limit.bottom - y)};
    SCU_KERNELS(scu_resample_kernels)->project(mapping, matrix, local_limit);
}

void scu_mapping_clear(ScuMapping *mapping, int origin_x, int origin_y)
{
    mapping->x.origin = origin_x;
    mapping->y.origin = origin_y;
    /* A float with every bit set is a NaN. */
    memset(mapping->x.place, 0xff, sizeof mapping->x.place);
    memset(mapping->y.place, 0xff, sizeof mapping->y.place);
}

void scu_mapping_set_affine(ScuMapping *mapping, const ScuPixelRows *rows, ScuSlope u, ScuSlope v)
{
    SCU_KERNELS(scu_resample_kernels)->set_affine(mapping, rows, u, v);
}

void scu_mapping_measure(ScuMapping *mapping, float widest)
{
    SCU_KERNELS(scu_resample_kernels)->measure(&mapping->x, widest);
    SCU_KERNELS(scu_resample_kernels)->measure(&mapping->y, widest);
}

/* What a block of the tile needs of the source, along one axis. */
typedef struct {
    int shift;       /* of the reduction */
    int first, size; /* in reduced pixels, and before the taps are added */
    bool too_coarse; /* some of its pixels deserve less reduction */
    ScuAxisSampling sampling;
} Need;

static Need need_of(const ScuAxisMapping *axis, ScuAxisExtent extent, ScuFilter filter)
{
    Need need = {0};
    double footprint = filter == SCU_FILTER_NEAREST ? 1 : fmin(extent.widest, SCU_MAX_COORDINATE);
    while (footprint > SCU_MAX_FOOTPRINT) {
        footprint /= 2;
        need.shift++;
    }
    if (footprint <= SCU_UNIT_FOOTPRINT)
        footprint = 1;
    double cell = 1 << need.shift;
    need.too_coarse = need.shift > 0 && extent.narrowest < cell;

    /* A hair less, or rounding would cost a tap whose weight is nothing. */
    int taps = (int)ceil(2 * filter * footprint - 1e-3);
    double reach = filter * footprint + 2;
    need.first = (int)floor((axis->origin + (double)extent.low) / cell - reach);
    need.size = (int)ceil((axis->origin + (double)extent.high) / cell - filter) + 2 - need.first;
    need.sampling = (ScuAxisSampling){(float)(axis->origin - need.first * cell), (float)(1 / cell),
                                      taps, (int)ceil(2 * footprint - 1e-3)};
    return need;
}

/* The kernel is quickest for small squares, even with a few taps that weigh nothing. */
static void even_out_taps(int *across, int *down)
{
    int most = MAX(*across, *down);
    if (most <= 8)
        *across = *down = most == 7 ? 8 : most;
}

typedef struct {
    const ScuSource *source;
    const ScuMapping *mapping;
    ScuFilter filter;
    ScuQuads *result;
    bool is_separable;
    ScuWindow *window;
} Resampling;

static void fill_block(const Resampling *job, ScuRect block, ScuQuad value)
{
    for (int y = block.y; y < scu_rect_bottom(block); y++) {
        for (int i = y * SCU_TILE_SIDE + block.x, n = 0; n < block.width; i++, n++) {
            if (!isnan(job->mapping->x.place[i]))
                job->result->at[i] = value;
        }
    }
}

/* A block is halved until one window, at one reduction, serves all of it. */
static bool resample_block(const Resampling *job, ScuRect block, GError **error)
{
    const ScuResampleKernels *kernels = SCU_KERNELS(scu_resample_kernels);
    const ScuMapping *mapping = job->mapping;
    ScuAxisExtent across = kernels->extent(&mapping->x, block);
    if (across.low > across.high)
        return true;
    Need x = need_of(&mapping->x, across, job->filter);
    Need y = need_of(&mapping->y, kernels->extent(&mapping->y, block), job->filter);
    if (!job->is_separable && job->filter == SCU_FILTER_BICUBIC)
        even_out_taps(&x.sampling.taps, &y.sampling.taps);
    ScuRect rect = {x.first, y.first, x.size + ((x.sampling.taps + 3) & -4),
                    y.size + y.sampling.taps};

    ScuQuad value;
    ScuRect pixels = {x.first * (1 << x.shift), y.first * (1 << y.shift), rect.width << x.shift,
                      rect.height << y.shift};
    if (scu_source_is_uniform(job->source, pixels, &value)) {
        fill_block(job, block, value);
        return true;
    }

    if (x.too_coarse || y.too_coarse || !scu_window_fits(rect) ||
        (job->is_separable && rect.width > SCU_WIDEST_SEPARABLE_WINDOW)) {
        ScuRect halves[2];
        scu_rect_halve(block, halves);
        return resample_block(job, halves[0], error) && resample_block(job, halves[1], error);
    }
    if (!scu_window_read_reduced(job->window, job->source, rect, x.shift, y.shift, error))
        return false;
    kernels->sample(&(ScuSampling){job->result, job->window, mapping, block, job->filter,
                                   x.sampling, y.sampling, job->is_separable});
    return true;
}

/* The rectangle from the first pixel that has a place to the last. */
static ScuRect placed_block(const ScuMapping *mapping)
{
    int first = 0, last = SCU_TILE_AREA - 1;
    while (first < last && isnan(mapping->x.place[first]))
        first++;
    while (first < last && isnan(mapping->x.place[last]))
        last--;
    return scu_rect_from_edges(first % SCU_TILE_SIDE, first / SCU_TILE_SIDE,
                               last % SCU_TILE_SIDE + 1, last / SCU_TILE_SIDE + 1);
}

static bool resample_tile(Resampling job, GError **error)
{
    ScuWindow window;
    job.window = &window;
    memset(job.result, 0, sizeof *job.result);
    ScuRect tile = scu_tile_rect((ScuTilePos){0});
    return resample_block(&job, job.is_separable ? placed_block(job.mapping) : tile, error);
}

bool scu_resample(const ScuSource *source, const ScuMapping *mapping, ScuFilter filter,
                  ScuQuads *result, GError **error)
{
    return resample_tile((Resampling){source, mapping, filter, result}, error);
}

bool scu_resample_projected(const ScuSource *source, const ScuMatrix *to_source, ScuBox limit,
                            ScuTilePos pos, ScuFilter filter, ScuQuads *result, GError **error)
{
    ScuMapping mapping;
    project(&mapping, to_source, limit, pos);
    const double *m = to_source->m;
    bool is_separable = m[1] == 0 && m[3] == 0 && m[6] == 0 && m[7] == 0;
    return resample_tile((Resampling){source, &mapping, filter, result, is_separable}, error);
}

/* A narrow Gaussian is a plain convolution. A wide one holds no fine detail, so it is worked out at
 * a quarter of the size, as often as need be, and costs the same at any width:
 *
 *     blur(sigma) = expand(blur(sqrt(sigma^2 - 2 v) / 4) of reduce(picture))
 *
 * Reducing and expanding both use the cubic B-spline, whose variance v is the same for every pixel
 * and which lets next to nothing alias. The small pictures are floats, so paint is rounded once. */
#include "edit/blur.h"

#include "base/progress.h"
#include "compose/blocks.h"
#include "edit/blur-kernels.h"

enum {
    WIDE_SIGMA = 6,
    SIGMAS = 4, /* how far the kernel reaches */
    MAX_RADIUS = SIGMAS * WIDE_SIGMA,

    /* Small pixel i is made of pixels 4 i - 6 to 4 i + 9, and goes back into the same. */
    FACTOR_SHIFT = 2,
    FACTOR = 1 << FACTOR_SHIFT,
    SPLINE_TAPS = 4 * FACTOR,
    SPLINE_LEAD = 6,
    SMALL_SIDE = SCU_TILE_SIDE / FACTOR,
};

static const double spline_variance = FACTOR * FACTOR / 3.0;

struct ScuBlur {
    ScuSource source; /* of a wide one, the small picture once it is blurred */
    ScuFloatMap *small;
    int radius;
    float weights[2 * MAX_RADIUS + 1];
};

static double small_sigma(double sigma)
{
    return sqrt(sigma * sigma - 2 * spline_variance) / FACTOR;
}

int scu_blur_reach(double sigma)
{
    if (sigma < WIDE_SIGMA)
        return (int)ceil(SIGMAS * sigma);
    return FACTOR * scu_blur_reach(small_sigma(sigma)) + SPLINE_TAPS;
}

static void set_gaussian(ScuBlur *blur, double sigma)
{
    blur->radius = scu_blur_reach(sigma);
    double weights[G_N_ELEMENTS(blur->weights)] = {0};
    double total = 0;
    for (int x = -blur->radius; x <= blur->radius; x++)
        total += weights[x + blur->radius] = x == 0 ? 1 : exp(-0.5 * x * x / (sigma * sigma));
    for (int i = 0; i <= 2 * blur->radius; i++)
        blur->weights[i] = (float)(weights[i] / total);
}

static void set_spline(ScuBlur *blur)
{
    for (int i = 0; i < SPLINE_TAPS; i++) {
        double x = fabs(i + 0.5 - SPLINE_TAPS / 2.0) / FACTOR;
        double height = x < 1 ? 2.0 / 3 - x * x * (1 - x / 2) : pow(2 - x, 3) / 6;
        blur->weights[i] = (float)(height / FACTOR);
    }
}

static bool convolve_float_tile(const ScuBlur *blur, ScuTilePos pos, ScuFloatTile *made,
                                GError **error)
{
    ScuRect rect = scu_rect_grow(scu_tile_rect(pos), blur->radius);
    made->is_uniform = scu_source_is_uniform(&blur->source, rect, &made->uniform);
    if (made->is_uniform)
        return true;
    ScuWindow window;
    if (!scu_window_read(&window, &blur->source, rect, error))
        return false;

    const ScuBlurKernels *kernels = SCU_KERNELS(scu_blur_kernels);
    int taps = 2 * blur->radius + 1;
    /* Downwards in strips, whose taps stay in the first-level cache. */
    enum { STRIP = 16 };
    alignas(64) ScuQuad rows[SCU_TILE_SIDE][SCU_TILE_SIDE + 2 * MAX_RADIUS];
    for (int x = 0; x < rect.width; x += STRIP) {
        for (int y = 0; y < SCU_TILE_SIDE; y++)
            kernels->convolve(&rows[y][x], scu_window_at(&window, rect.x + x, rect.y + y), STRIP,
                              window.stride, blur->weights, taps);
    }
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        kernels->convolve(&made->quads.at[y * SCU_TILE_SIDE], rows[y], SCU_TILE_SIDE, 1,
                          blur->weights, taps);
    return true;
}

/* The pixels that a rectangle of small ones is made of. */
static ScuRect enlarged(ScuRect small)
{
    return scu_rect_grow(scu_rect_enlarge(small, FACTOR_SHIFT), SPLINE_LEAD);
}

/* The small pixels that go into a rectangle. */
static ScuRect reduced(ScuRect rect)
{
    return scu_rect_grow(scu_rect_shrink(rect, FACTOR_SHIFT), 2);
}

static bool reduce_float_tile(void *context, ScuTilePos pos, ScuFloatTile *made, GError **error)
{
    const ScuBlur *blur = context;
    ScuRect tile = scu_tile_rect(pos);
    made->is_uniform = scu_source_is_uniform(&blur->source, enlarged(tile), &made->uniform);
    if (made->is_uniform)
        return true;

    ScuQuad *to = made->quads.at;
    for (int top = 0; top < SCU_TILE_SIDE; top += SMALL_SIDE) {
        ScuRect strip = enlarged((ScuRect){tile.x, tile.y + top, SCU_TILE_SIDE, SMALL_SIDE});
        ScuWindow window;
        if (!scu_window_read(&window, &blur->source, strip, error))
            return false;
        for (int y = 0; y < SMALL_SIDE; y++) {
            alignas(64) ScuQuad row[FACTOR * SCU_TILE_SIDE + SPLINE_TAPS];
            SCU_KERNELS(scu_blur_kernels)
                ->convolve(row, scu_window_at(&window, strip.x, strip.y + FACTOR * y), strip.width,
                           window.stride, blur->weights, SPLINE_TAPS);
            for (int x = 0; x < SCU_TILE_SIDE; x++) {
                const ScuQuad *taps = row + FACTOR * x;
                ScuQuad sum = {0};
#pragma GCC unroll 8
                for (int i = 0; i < SPLINE_TAPS / 2; i++)
                    sum += (taps[i] + taps[SPLINE_TAPS - 1 - i]) * blur->weights[i];
                *to++ = sum;
            }
        }
    }
    return true;
}

/* A pixel of the tile takes four small ones in a row, of those from reduced(tile). */
static int first_small(int pixel)
{
    return (pixel + 2) / FACTOR;
}

static bool expand_float_tile(const ScuBlur *blur, ScuTilePos pos, ScuFloatTile *made,
                              GError **error)
{
    ScuRect rect = reduced(scu_tile_rect(pos));
    made->is_uniform = scu_source_is_uniform(&blur->source, rect, &made->uniform);
    if (made->is_uniform)
        return true;
    ScuWindow window;
    if (!scu_window_read(&window, &blur->source, rect, error))
        return false;

    float phases[FACTOR][4];
    for (int phase = 0; phase < FACTOR; phase++) {
        for (int i = 0; i < 4; i++)
            phases[phase][i] =
                FACTOR * blur->weights[phase + SPLINE_LEAD - FACTOR * (first_small(phase) + i - 2)];
    }
    alignas(64) ScuQuad widened[SMALL_SIDE + 4][SCU_TILE_SIDE];
    for (int y = 0; y < rect.height; y++) {
        for (int x = 0; x < SCU_TILE_SIDE; x += FACTOR) {
            const ScuQuad *small = scu_window_at(&window, rect.x + x / FACTOR, rect.y + y);
#pragma GCC unroll 4
            for (int phase = 0; phase < FACTOR; phase++) {
                const ScuQuad *taps = small + first_small(phase);
                const float *weights = phases[phase];
                widened[y][x + phase] = taps[0] * weights[0] + taps[1] * weights[1] +
                                        taps[2] * weights[2] + taps[3] * weights[3];
            }
        }
    }
    const ScuBlurKernels *kernels = SCU_KERNELS(scu_blur_kernels);
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        kernels->convolve(&made->quads.at[y * SCU_TILE_SIDE], widened[first_small(y)],
                          SCU_TILE_SIDE, SCU_TILE_SIDE, phases[y % FACTOR], 4);
    return true;
}

bool scu_blur_needs_source(const ScuBlur *blur)
{
    return !blur->small;
}

bool scu_blur_float_tile(void *blur, ScuTilePos pos, ScuFloatTile *made, GError **error)
{
    return (scu_blur_needs_source(blur) ? convolve_float_tile : expand_float_tile)(blur, pos, made,
                                                                                   error);
}

static ScuBlur *blur_of(ScuSource source, ScuRect wanted, double sigma, ScuProgress *progress,
                        GError **error)
{
    g_autoptr(ScuBlur) blur = g_new0(ScuBlur, 1);
    blur->source = source;
    if (sigma < WIDE_SIGMA || scu_rect_is_empty(wanted)) {
        set_gaussian(blur, fmin(sigma, WIDE_SIGMA - 1e-9));
        return g_steal_pointer(&blur);
    }
    set_spline(blur);

    /* One pixel further out there is nothing but the repeated edge, which may then repeat too. */
    ScuRect edge = scu_rect_grow(reduced(source.edge), 1);
    ScuRect small_wanted = scu_rect_intersect(reduced(wanted), edge);
    sigma = small_sigma(sigma);
    ScuRect needed = scu_rect_intersect(scu_rect_grow(small_wanted, scu_blur_reach(sigma)), edge);

    g_autoptr(ScuProgress) reducing = scu_progress_stage(progress, 0, 0.7);
    g_autoptr(ScuProgress) blurring = scu_progress_stage(progress, 0.7, 1);
    g_autoptr(ScuFloatMap) sharp = scu_float_map_new(scu_tiles_touching(needed));
    if (!scu_float_map_make(sharp, scu_tiles_touching(needed), reduce_float_tile, blur, reducing,
                            error))
        return NULL;
    g_autoptr(ScuBlur) inner =
        blur_of((ScuSource){.float_map = sharp, .edge = edge}, small_wanted, sigma, NULL, error);
    if (!inner)
        return NULL;
    blur->small = scu_float_map_new(scu_tiles_touching(small_wanted));
    blur->source = (ScuSource){.float_map = blur->small, .edge = edge};
    if (!scu_float_map_make(blur->small, scu_tiles_touching(small_wanted), scu_blur_float_tile,
                            inner, blurring, error))
        return NULL;
    return g_steal_pointer(&blur);
}

ScuBlur *scu_blur_new(ScuSource source, ScuRect wanted, double sigma, ScuProgress *progress,
                      GError **error)
{
    ScuRect reach = scu_tiles_rect(scu_tile_map_bounds(source.tiles));
    if (source.tiles)
        reach = scu_rect_grow(reach, scu_blur_reach(sigma));
    wanted = scu_tiles_rect(scu_tiles_touching(scu_rect_intersect(reach, wanted)));
    return blur_of(source, scu_rect_intersect(wanted, source.edge), sigma, progress, error);
}

void scu_blur_free(ScuBlur *blur)
{
    g_clear_pointer(&blur->small, scu_float_map_free);
    g_free(blur);
}

bool scu_blur_tile(void *blur, ScuTileEntry entry, ScuTile **made, GError **error)
{
    ScuFloatTile blurred;
    if (!scu_blur_float_tile(blur, entry.pos, &blurred, error))
        return false;
    if (!blurred.is_uniform)
        return scu_quads_lay(&blurred.quads, NULL, made, error);
    *made = scu_tile_of_quad(blurred.uniform, entry.tile);
    return true;
}

bool scu_sharpen_tile(void *sharpening, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const ScuSharpening *how = sharpening;
    ScuFloatTile blurred;
    if (!scu_blur_float_tile(how->blur, entry.pos, &blurred, error))
        return false;
    if (blurred.is_uniform) {
        *made = scu_tile_ref(entry.tile);
        return true;
    }
    const ScuPixels *paint = scu_tile_pin(entry.tile, error);
    if (!paint)
        return false;
    ScuDraft *draft = scu_draft_new();
    SCU_KERNELS(scu_blur_kernels)
        ->unsharp(scu_draft_write(draft), paint, &blurred.quads, (float)how->amount);
    scu_tile_unpin(entry.tile);
    *made = scu_draft_freeze(draft);
    return true;
}

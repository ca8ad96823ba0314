#include "effects/feather.h"

#include "base/mix.h"
#include "effects/field-kernels.h"

typedef struct {
    int tents[2];
    float unpainted;
    ScuRect canvas;
} Settings;

/* Two tents come close to a Gaussian. One of size n has the variance (n^2 - 1) / 6. */
static void choose_tents(int tents[2], double sigma)
{
    double squares = 6 * sigma * sigma + 2;
    tents[0] = (int)lround(sqrt(squares / 2));
    tents[1] = (int)lround(sqrt(fmax(squares - tents[0] * tents[0], 1)));
}

static int reach_of(const Settings *settings)
{
    return settings->tents[0] + settings->tents[1] - 2;
}

/* `inner` is counted from the tile's corner. */
static void repeat_edges(const ScuScalarField *field, ScuRect inner)
{
    int first = -field->margin, end = SCU_TILE_SIDE + field->margin;
    for (int y = first; y < end; y++) {
        const float *from = scu_field_at(field, 0, CLAMP(y, inner.y, scu_rect_bottom(inner) - 1));
        float *to = scu_field_at(field, 0, y);
        for (int x = first; x < end; x++)
            to[x] = from[CLAMP(x, inner.x, scu_rect_right(inner) - 1)];
    }
}

static void draw_feathered(const void *data, const ScuNeighborhood *source, ScuPixels *pixels)
{
    const Settings *settings = data;
    const ScuFieldKernels *kernels = SCU_KERNELS(scu_field_kernels);
    ScuScalarField fields[2];
    scu_scratch_fields(fields, G_N_ELEMENTS(fields), reach_of(settings));
    kernels->read_mask(&fields[0], source, settings->unpainted);
    ScuRect tile = scu_tile_rect(source->pos), read = scu_rect_grow(tile, reach_of(settings));
    ScuRect inner = scu_rect_intersect(read, settings->canvas);
    if (!scu_rect_is_empty(inner) && !scu_rect_equal(inner, read))
        repeat_edges(&fields[0],
                     (ScuRect){inner.x - tile.x, inner.y - tile.y, inner.width, inner.height});
    for (size_t i = 0; i < G_N_ELEMENTS(settings->tents); i++)
        kernels->blur(&fields[0], &fields[1], settings->tents[i]);
    kernels->grey(pixels, &fields[0]);
}

ScuDerivation scu_feather_derivation(double sigma, double unpainted, ScuRect canvas)
{
    static const ScuDerivationKind kind = {.draw = draw_feathered, .free_settings = g_free};
    Settings settings = {.unpainted = (float)unpainted, .canvas = canvas};
    choose_tents(settings.tents, sigma);
    const int64_t values[] = {settings.tents[0], settings.tents[1], llround(unpainted * UINT32_MAX),
                              canvas.width, canvas.height};
    uint64_t signature = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        signature = scu_mix(signature, (uint64_t)values[i]);
    return (ScuDerivation){&kind, g_memdup2(&settings, sizeof settings), signature,
                           reach_of(&settings)};
}

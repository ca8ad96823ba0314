#include "edit/coverage-kernels.h"

#include "compose/quads.h"

SCU_INLINE void store_coverage(ScuCoverage *to, int index, vfloat share)
{
    v_store_u8(&to->value[index], v_round(v_clamp(share, 0, 1) * UINT8_MAX));
}

static void product(ScuCoverage *to, const float *across, const float *down)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        store_coverage(to, i, v_load(&across[i % SCU_TILE_SIDE]) * down[i / SCU_TILE_SIDE]);
}

SCU_INLINE vfloat length(vfloat x, vfloat y)
{
    return v_sqrt(x * x + y * y + 1e-20F);
}

/* How far a point is inside the outline, or negative outside. Each round takes the ellipse for its
 * circle of curvature at the nearest point so far, and finds the nearest point of that. */
SCU_INLINE vfloat depth_in_ellipse(const ScuEllipse *ellipse, vfloat x, vfloat y)
{
    float a = ellipse->radius_x;
    float b = ellipse->radius_y;
    x = v_abs(x - ellipse->x) + 1e-4F;
    y = v_abs(y - ellipse->y) + 1e-4F;
    vfloat cosine = v_splat((float)M_SQRT1_2);
    vfloat sine = cosine;
    for (int round = 0; round < 4; round++) {
        vfloat center_x = (a - b * b / a) * cosine * cosine * cosine;
        vfloat center_y = (b - a * a / b) * sine * sine * sine;
        vfloat reach =
            length(a * cosine - center_x, b * sine - center_y) / length(x - center_x, y - center_y);
        cosine = v_clamp((center_x + (x - center_x) * reach) * (1 / a), 1e-6F, 1);
        sine = v_clamp((center_y + (y - center_y) * reach) * (1 / b), 1e-6F, 1);
        vfloat normal = 1 / length(cosine, sine);
        cosine *= normal;
        sine *= normal;
    }
    vfloat distance = length(x - a * cosine, y - b * sine);
    return v_pick(length(x * (1 / a), y * (1 / b)) < 1, distance, -distance);
}

static void ellipse(ScuCoverage *to, const ScuEllipse *shape)
{
    vfloat middle = v_splat(SCU_TILE_SIDE / 2.0F);
    float middle_depth = depth_in_ellipse(shape, middle, middle)[0];
    if (fabsf(middle_depth) > shape->ramp + 0.75F * SCU_TILE_SIDE) {
        memset(to, middle_depth > 0 ? UINT8_MAX : 0, sizeof *to);
        return;
    }
    /* Under a wide feather, rows are interpolated from so few that none is half a level off. */
    int step = 1;
    while (step < SCU_TILE_SIDE && shape->ramp >= (float)(256 * step))
        step *= 2;
    for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES) {
        vfloat xs = v_to_float(v_lane_numbers() + x) + 0.5F;
        vfloat above = depth_in_ellipse(shape, xs, v_splat(0.5F));
        for (int y = 0; y < SCU_TILE_SIDE; y += step) {
            vfloat below = depth_in_ellipse(shape, xs, v_splat((float)(y + step) + 0.5F));
            for (int row = 0; row < step; row++) {
                vfloat depth = above + (below - above) * ((float)row / (float)step);
                store_coverage(to, (y + row) * SCU_TILE_SIDE + x,
                               0.5F + depth * (0.5F / shape->ramp));
            }
            above = below;
        }
    }
}

static void from_alpha(ScuCoverage *to, const ScuPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        store_coverage(to, i, v_load_fix15(from, i).a);
}

static void from_blurred(ScuCoverage *to, const ScuQuads *from, float cutoff)
{
    float stretch = 1 / (1 - 2 * cutoff);
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        store_coverage(to, i,
                       (v_load_quads(&from->at[i]).a * (1.0F / SCU_FIX15_ONE) - cutoff) * stretch);
}

static void take(ScuPixels *to, const ScuPixels *from, const ScuCoverage *coverage, bool covered)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        vfloat share = v_to_float(v_load_u8(&coverage->value[i])) / UINT8_MAX;
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            vint whole = v_load_u16(&from->plane[channel][i]);
            vint part = v_round(v_to_float(whole) * share);
            v_store_u16(&to->plane[channel][i], covered ? part : whole - part);
        }
    }
}

enum { SURROUND_SIDE = 3 * SCU_TILE_SIDE };

SCU_INLINE void greatest(uint8_t *restrict to, const uint8_t *a, const uint8_t *b, const uint8_t *c)
{
#pragma omp simd
    for (int x = 0; x < SURROUND_SIDE; x++)
        to[x] = MAX(MAX(a[x], b[x]), c[x]);
}

/* Rows are taken in from the middle of the disc outwards. Widening what has been gathered, as the
 * disc narrows, gives each row its own width at a cost that is linear in the radius. */
static void dilate(ScuCoverage *to, const ScuCoverageSurround *from, double radius)
{
    int half_widths[SCU_TILE_SIDE + 2] = {0};
    int reach = (int)radius;
    for (int dy = 0; dy <= reach; dy++)
        half_widths[dy] = (int)sqrt(radius * radius - dy * dy);

    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        uint8_t rows[2][SURROUND_SIDE + 2] = {0};
        int at = 0;
        for (int dy = 0; dy <= reach; dy++) {
            greatest(rows[!at] + 1, rows[at] + 1, from->value[SCU_TILE_SIDE + y - dy],
                     from->value[SCU_TILE_SIDE + y + dy]);
            at = !at;
            for (int width = half_widths[dy + 1]; width < half_widths[dy]; width++, at = !at)
                greatest(rows[!at] + 1, rows[at], rows[at] + 1, rows[at] + 2);
        }
        memcpy(&to->value[y * SCU_TILE_SIDE], rows[at] + 1 + SCU_TILE_SIDE, SCU_TILE_SIDE);
    }
}

const ScuCoverageKernels SCU_FOR_TIER(scu_coverage_loops) = {
    .product = product,
    .ellipse = ellipse,
    .from_alpha = from_alpha,
    .from_blurred = from_blurred,
    .take = take,
    .dilate = dilate,
};

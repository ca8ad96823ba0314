#include "shapes/draw-kernels.h"

#include "tile/vector.h"

SCU_INLINE vfloat squared_distance(const ScuEdge *edge, vfloat x, float y)
{
    vfloat along = x * edge->way_x + y * edge->way_y;
    vfloat across = x * edge->way_y - y * edge->way_x;
    if (!edge->is_miter) {
        vfloat beyond = along - v_clamp(along, edge->start, edge->end);
        return across * across + beyond * beyond;
    }
    vfloat next_along = x * edge->next_x + y * edge->next_y;
    vfloat next_across = x * edge->next_y - y * edge->next_x;
    return v_pick((along >= 0) & (next_along <= 0),
                  v_max(across * across, next_across * next_across), v_splat(INFINITY));
}

static void measure(ScuPixelValues *distances, const ScuEdge *edge)
{
    ScuRect pixels = edge->pixels;
    for (int x = pixels.x & -SCU_LANES; x < scu_rect_right(pixels); x += SCU_LANES) {
        vfloat across = v_to_float(v_lane_numbers() + x) - edge->x;
        for (int y = pixels.y; y < scu_rect_bottom(pixels); y++) {
            float *at = &distances->value[y * SCU_TILE_SIDE + x];
            v_store(at, v_min(squared_distance(edge, across, (float)y - edge->y), v_load(at)));
        }
    }
}

SCU_INLINE vfloat cover_at(const ScuCoat *coat, int index)
{
    return v_to_float(v_load_u8(&coat->cover->value[index])) / UINT8_MAX;
}

/* Positive inside. */
SCU_INLINE vfloat depth_at(const ScuCoat *coat, vfloat cover, int index)
{
    vfloat distance = v_sqrt(v_load(&coat->distances->value[index]));
    return v_pick(cover > 0.5F, distance, -distance);
}

/* How much of a pixel lies within a straight edge that is this far beyond its center. */
SCU_INLINE vfloat within(vfloat depth)
{
    return v_clamp(depth + 0.5F, 0, 1);
}

static void hollow(ScuPixelValues *interior, const ScuCoat *coat, int count)
{
    for (int i = 0; i < count; i += SCU_LANES) {
        vfloat inner = cover_at(coat, i);
        if (coat->width > 0)
            inner = v_min(inner, within(depth_at(coat, inner, i) - coat->width));
        v_store(&interior->value[i], v_max(inner, v_load(&interior->value[i])));
    }
}

/* How much of a pixel the outline covers, and how much of the fill lies under that. */
SCU_INLINE vfloat outline_at(const ScuCoat *coat, vfloat cover, int index, vfloat *overlap)
{
    *overlap = v_splat(0);
    if (coat->width == 0)
        return v_splat(0);
    if (coat->align == SCU_OUTLINE_INSIDE)
        return *overlap = cover - v_min(cover, v_load(&coat->interior->value[index]));
    vfloat depth = depth_at(coat, cover, index);
    if (coat->align == SCU_OUTLINE_OUTSIDE)
        return v_max(within(depth + coat->width), cover) - cover;
    vfloat band = within(depth + coat->width / 2) - within(depth - coat->width / 2);
    *overlap = band * cover;
    return band;
}

static void lay(ScuFloatPixels *pixels, const ScuCoat *coat, int count)
{
    for (int i = 0; i < count; i += SCU_LANES) {
        vfloat cover = cover_at(coat, i), overlap;
        vfloat outline = outline_at(coat, cover, i, &overlap);
        vfloat fill = cover - overlap * coat->outline[SCU_A];
        if (coat->is_masked)
            outline /= v_max(cover, v_splat(1.0F / UINT8_MAX));
        vfloat hidden =
            coat->replaces ? cover : fill * coat->fill[SCU_A] + outline * coat->outline[SCU_A];
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            float *at = &pixels->plane[channel][i];
            v_store(at, fill * coat->fill[channel] + outline * coat->outline[channel] +
                            v_load(at) * (1 - hidden));
        }
    }
}

static void over(ScuFloatPixels *pixels, const ScuFloatPixels *above, int count)
{
    for (int i = 0; i < count; i += SCU_LANES) {
        vfloat shown = 1 - v_load(&above->plane[SCU_A][i]);
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            float *at = &pixels->plane[channel][i];
            v_store(at, v_load(&above->plane[channel][i]) + v_load(at) * shown);
        }
    }
}

const ScuFigureKernels SCU_FOR_TIER(scu_figure_kernels) = {measure, hollow, lay, over};

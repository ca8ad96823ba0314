#include "edit/shapes.h"

#include "edit/coverage-kernels.h"

ScuTile *scu_coverage_tile_within(const uint8_t *values, size_t stride, ScuTilePos pos,
                                  ScuRect clip)
{
    ScuCoverage coverage = {0};
    ScuRect part = scu_part_of_tile(pos, clip);
    for (int y = part.y; y < scu_rect_bottom(part); y++)
        memcpy(&coverage.value[y * SCU_TILE_SIDE + part.x], &values[y * stride + part.x],
               part.width);
    return scu_coverage_tile_new(&coverage);
}

typedef struct {
    ScuBox box;
    double ramp; /* half of its width; antialiasing alone is a ramp one pixel wide */
    ScuRect clip;
} SoftShape;

/* Along one axis. True if all of the tile is covered. */
static bool span_coverage(double from, double to, double ramp, int start, float *coverage)
{
    bool full = true;
    for (int i = 0; i < SCU_TILE_SIDE; i++) {
        double center = start + i + 0.5;
        double entered = CLAMP(0.5 + (center - from) / (2 * ramp), 0, 1);
        double left = CLAMP(0.5 + (center - to) / (2 * ramp), 0, 1);
        coverage[i] = (float)(entered - left);
        full &= coverage[i] == 1;
    }
    return full;
}

static bool make_rectangle(void *context, ScuTileEntry entry, ScuTile **made,
                           G_GNUC_UNUSED GError **error)
{
    const SoftShape *shape = context;
    ScuRect tile = scu_tile_rect(entry.pos);
    float across[SCU_TILE_SIDE];
    float down[SCU_TILE_SIDE];
    bool full = span_coverage(shape->box.left, shape->box.right, shape->ramp, tile.x, across);
    full &= span_coverage(shape->box.top, shape->box.bottom, shape->ramp, tile.y, down);
    if (full && scu_rect_equal(scu_rect_intersect(tile, shape->clip), tile)) {
        *made = scu_coverage_tile_full();
        return true;
    }
    ScuCoverage coverage;
    scu_coverage_kernels()->product(&coverage, across, down);
    *made = scu_coverage_tile_within(coverage.value, SCU_TILE_SIDE, entry.pos, shape->clip);
    return true;
}

static bool make_ellipse(void *context, ScuTileEntry entry, ScuTile **made,
                         G_GNUC_UNUSED GError **error)
{
    const SoftShape *shape = context;
    ScuBox box = shape->box;
    ScuRect tile = scu_tile_rect(entry.pos);
    ScuEllipse ellipse = {
        .x = (float)((box.left + box.right) / 2 - tile.x),
        .y = (float)((box.top + box.bottom) / 2 - tile.y),
        .radius_x = (float)(box.right - box.left) / 2,
        .radius_y = (float)(box.bottom - box.top) / 2,
        .ramp = (float)shape->ramp,
    };
    ScuCoverage coverage;
    scu_coverage_kernels()->ellipse(&coverage, &ellipse);
    *made = scu_coverage_tile_within(coverage.value, SCU_TILE_SIDE, entry.pos, shape->clip);
    return true;
}

static bool soft_shape(ScuTileMaker maker, SoftShape shape, ScuTileMap **made,
                       ScuProgress *progress, GError **error)
{
    *made = NULL;
    if (shape.box.right <= shape.box.left || shape.box.bottom <= shape.box.top)
        return true;
    shape.ramp = MAX(shape.ramp, 0.5);
    ScuRect reach = scu_rect_grow(scu_box_pixels(shape.box), (int)ceil(shape.ramp));
    g_autoptr(GArray) entries =
        scu_tile_map_grid(NULL, scu_tiles_touching(scu_rect_intersect(reach, shape.clip)));
    return scu_tile_map_make(made, entries, maker, &shape, progress, error);
}

bool scu_shape_rectangle(ScuBox box, double feather, ScuRect clip, ScuTileMap **made,
                         ScuProgress *progress, GError **error)
{
    return soft_shape(make_rectangle, (SoftShape){box, feather, clip}, made, progress, error);
}

bool scu_shape_ellipse(ScuBox box, double feather, ScuRect clip, ScuTileMap **made,
                       ScuProgress *progress, GError **error)
{
    return soft_shape(make_ellipse, (SoftShape){box, feather, clip}, made, progress, error);
}

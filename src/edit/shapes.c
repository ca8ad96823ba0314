#include "edit/shapes.h"

#include "base/error.h"
#include "base/progress.h"
#include "edit/coverage-kernels.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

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

static bool draw_part(ScuDrawShape draw, const void *shape, ScuRect tiles, ScuRect clip,
                      ScuTileMap **made, GError **error)
{
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(
        CAIRO_FORMAT_A8, tiles.width * SCU_TILE_SIDE, tiles.height * SCU_TILE_SIDE);
    g_autoptr(cairo_t) cairo = cairo_create(surface);
    cairo_translate(cairo, -tiles.x * SCU_TILE_SIDE, -tiles.y * SCU_TILE_SIDE);
    draw(cairo, shape);
    if (cairo_status(cairo) != CAIRO_STATUS_SUCCESS)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED, "The shape could not be drawn: %s",
                        cairo_status_to_string(cairo_status(cairo)));
    cairo_surface_flush(surface);

    const uint8_t *values = cairo_image_surface_get_data(surface);
    size_t stride = cairo_image_surface_get_stride(surface);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        size_t corner = ((pos.y - tiles.y) * stride + (pos.x - tiles.x)) * SCU_TILE_SIDE;
        scu_tile_map_set(made, pos, scu_coverage_tile_within(values + corner, stride, pos, clip));
    }
    return true;
}

bool scu_shape_drawn(ScuDrawShape draw, const void *shape, ScuRect clip, ScuTileMap **made,
                     ScuProgress *progress, GError **error)
{
    enum { PART_SIDE = 32 }; /* in tiles: 4 MB at a time */
    ScuRect tiles = scu_tiles_touching(clip);
    ScuRect parts = {0, 0, (tiles.width + PART_SIDE - 1) / PART_SIDE,
                     (tiles.height + PART_SIDE - 1) / PART_SIDE};
    size_t count = scu_rect_area(parts);

    g_autoptr(ScuTileMap) drawn = NULL;
    for (size_t i = 0; i < count; i++) {
        ScuTilePos at = scu_nth_tile(parts, i);
        ScuRect part = {tiles.x + at.x * PART_SIDE, tiles.y + at.y * PART_SIDE, PART_SIDE,
                        PART_SIDE};
        if (!draw_part(draw, shape, scu_rect_intersect(part, tiles), clip, &drawn, error) ||
            !scu_progress_report(progress, (double)(i + 1) / count, error))
            return false;
    }
    *made = g_steal_pointer(&drawn);
    return true;
}

typedef struct {
    const double *points;
    size_t count;
} Polygon;

static void draw_polygon(cairo_t *cairo, const void *shape)
{
    const Polygon *polygon = shape;
    for (size_t i = 0; i < polygon->count; i++)
        cairo_line_to(cairo, polygon->points[2 * i], polygon->points[2 * i + 1]);
    cairo_fill(cairo);
}

bool scu_shape_polygon(const double *points, size_t count, ScuRect clip, ScuTileMap **made,
                       ScuProgress *progress, GError **error)
{
    ScuRect bounds = scu_box_pixels(scu_box_around(points, count));
    return scu_shape_drawn(draw_polygon, &(Polygon){points, count},
                           scu_rect_intersect(bounds, clip), made, progress, error);
}

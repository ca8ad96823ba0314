#include "formats/layered/psd-soft-mask.h"

#include "base/parallel.h"

enum { BOX_PASSES = 3 };

/* How much is let through, in fix15. */
typedef struct {
    ScuRect rect;
    uint16_t *values;
    double sigma;
} Plane;

static void plane_clear(Plane *plane)
{
    g_free(plane->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plane, plane_clear)

static size_t index_in(ScuRect rect, int x, int y)
{
    return (size_t)(y - rect.y) * rect.width + (x - rect.x);
}

static bool read_plane(Plane *plane, const ScuTileMap *map, double unpainted, GError **error)
{
    plane->values = g_new(uint16_t, scu_rect_area(plane->rect));
    ScuRect tiles = scu_tiles_touching(plane->rect);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuTile *tile = scu_tile_map_get(map, pos);
        const ScuPixels *pixels = scu_tile_pin(tile, error);
        if (!pixels)
            return false;
        ScuRect part = scu_rect_intersect(scu_tile_rect(pos), plane->rect);
        for (int y = part.y; y < scu_rect_bottom(part); y++) {
            for (int x = part.x; x < scu_rect_right(part); x++) {
                int at = scu_index_in_tile(x, y);
                plane->values[index_in(plane->rect, x, y)] =
                    (uint16_t)(pixels->plane[SCU_G][at] +
                               unpainted * (SCU_FIX15_ONE - pixels->plane[SCU_A][at]));
            }
        }
        scu_tile_unpin(tile);
    }
    return true;
}

/* The sum of a line's values before an index, from such sums within it. Its ends are repeated. */
static double sum_before(const double *sums, int count, int index)
{
    if (index < 0)
        return index * sums[1];
    return index <= count ? sums[index]
                          : sums[count] + (index - count) * (sums[count] - sums[count - 1]);
}

/* Three boxes come close to a Gaussian. Part of one more value at each end gives them its variance.
 */
static void blur_line(uint16_t *values, int count, size_t stride, double sigma)
{
    double variance = sigma * sigma / BOX_PASSES;
    int radius = (int)((sqrt(12 * variance + 1) - 1) / 2);
    double edge = (2 * radius + 1) * (radius * (radius + 1.0) - 3 * variance) /
                  (6 * (variance - (radius + 1.0) * (radius + 1)));
    g_autofree double *sums = g_new0(double, count + 1);
    for (int pass = 0; pass < BOX_PASSES; pass++) {
        for (int i = 0; i < count; i++)
            sums[i + 1] = sums[i] + values[i * stride];
        for (int i = 0; i < count; i++) {
            double inner =
                sum_before(sums, count, i + radius + 1) - sum_before(sums, count, i - radius);
            double outer =
                sum_before(sums, count, i + radius + 2) - sum_before(sums, count, i - radius - 1);
            values[i * stride] =
                (uint16_t)lrint((inner + edge * (outer - inner)) / (2 * (radius + edge) + 1));
        }
    }
}

static void blur_row(void *context, size_t row)
{
    const Plane *plane = context;
    blur_line(plane->values + row * plane->rect.width, plane->rect.width, 1, plane->sigma);
}

static void blur_column(void *context, size_t column)
{
    const Plane *plane = context;
    blur_line(plane->values + column, plane->rect.height, plane->rect.width, plane->sigma);
}

static bool read_feathered(Plane *plane, const ScuTileMap *map, double unpainted, GError **error)
{
    if (!read_plane(plane, map, unpainted, error))
        return false;
    if (plane->sigma > 0) {
        scu_parallel_for(plane->rect.height, blur_row, plane);
        scu_parallel_for(plane->rect.width, blur_column, plane);
    }
    return true;
}

ScuRect scu_psd_feathered_rect(ScuRect rect, double feather)
{
    return scu_rect_is_empty(rect) ? rect : scu_rect_grow(rect, (int)ceil(3 * feather) + 1);
}

static double let_through(const PsdSoftMask *mask, double painted, double vector)
{
    double by_outline = mask->outline.records.at ? 1 - mask->vector.density * (1 - vector) : 1;
    return (1 - mask->painted.density * (1 - painted)) * by_outline;
}

double scu_psd_soft_mask_outside(const PsdSoftMask *mask)
{
    return let_through(mask, mask->unpainted, 0);
}

typedef struct {
    const PsdSoftMask *mask;
    const Plane *painted, *vector;
} Joining;

static bool join_tile(void *context, ScuTileEntry entry, ScuTile **made,
                      G_GNUC_UNUSED GError **error)
{
    const Joining *joining = context;
    ScuRect rect = joining->mask->rect;
    ScuRect own = scu_tile_rect(entry.pos);
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        int x = own.x + i % SCU_TILE_SIDE, y = own.y + i / SCU_TILE_SIDE;
        bool is_inside = scu_rect_contains(rect, x, y);
        size_t at = is_inside ? index_in(rect, x, y) : 0;
        double vector = joining->vector->values ? joining->vector->values[at] : 0;
        double share =
            let_through(joining->mask, joining->painted->values[at] / (double)SCU_FIX15_ONE,
                        vector / SCU_FIX15_ONE);
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            pixels->plane[channel][i] =
                (uint16_t)lrint(is_inside * (channel == SCU_A ? 1 : share) * SCU_FIX15_ONE);
    }
    *made = scu_draft_freeze(draft);
    return true;
}

bool scu_psd_soft_mask_draw(const PsdSoftMask *mask, ScuTileMap **tiles, GError **error)
{
    g_auto(Plane) painted = {mask->rect, .sigma = mask->painted.feather};
    g_auto(Plane) vector = {mask->rect, .sigma = mask->vector.feather};
    g_autoptr(ScuTileMap) shape = NULL;
    if (!read_feathered(&painted, *tiles, mask->unpainted, error) ||
        (mask->outline.records.at && !(scu_psd_outline_draw(&mask->outline, &shape, NULL, error) &&
                                       read_feathered(&vector, shape, 0, error))))
        return false;
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, scu_tiles_touching(mask->rect));
    scu_tile_map_replace(tiles, NULL);
    return scu_tile_map_make(tiles, entries, join_tile, &(Joining){mask, &painted, &vector}, NULL,
                             error);
}

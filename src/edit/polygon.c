/* Each edge adds its signed height to the pixels that it crosses, and a running sum along a row
 * gives the mean winding number in each pixel. No edges are sorted, so an outline costs its length
 * however often it crosses itself. The sums are integers, and cancel exactly. */
#include "base/error.h"
#include "base/parallel.h"
#include "edit/shapes.h"

enum { WINDING_ONE = 1 << 16, MAX_LENGTH = 500000000 };

/* How much the winding rises at each pixel of a tile. It may wrap round. */
typedef struct {
    uint32_t at[SCU_TILE_SIDE][SCU_TILE_SIDE];
} Rises;

/* One row of tiles. Places count from its top left corner. */
typedef struct {
    int columns;
    Rises **tiles; /* NULL where no edge passes */
} Band;

typedef struct {
    const double *points;
    size_t count;
    ScuRect clip, tiles;
    ScuTileMap **bands;
} Polygon;

static void add_rise(const Band *band, int x, int y, int32_t rise)
{
    if (x >= band->columns * SCU_TILE_SIDE || rise == 0)
        return;
    Rises **tile = &band->tiles[x >> SCU_TILE_SHIFT];
    if (!*tile)
        *tile = g_new0(Rises, 1);
    (*tile)->at[y][x & (SCU_TILE_SIDE - 1)] += (uint32_t)rise;
}

/* The integral of a step that rises from 0 to 1 across one pixel. */
static double ramp_integral(double x)
{
    return x <= 0 ? 0 : x < 1 ? x * x / 2 : x - 0.5;
}

/* For the piece of an edge within one row. */
static void add_piece(const Band *band, int y, double left, double right, int32_t height)
{
    right = MAX(right, left + 1e-6);
    double steepness = height / (right - left);
    int32_t risen = 0;
    int x = (int)MAX(left, 0);
    for (int end = band->columns * SCU_TILE_SIDE; x < right && x < end; x++) {
        double share = steepness * (ramp_integral(x + 1 - left) - ramp_integral(x + 1 - right));
        add_rise(band, x, y, (int32_t)share - risen);
        risen = (int32_t)share;
    }
    add_rise(band, x, y, height - risen);
}

static void add_edge(const Band *band, ScuPoint from, ScuPoint to)
{
    double top = MAX(MIN(from.y, to.y), 0);
    double bottom = MIN(MAX(from.y, to.y), SCU_TILE_SIDE);
    if (top >= bottom)
        return;
    int sign = from.y < to.y ? 1 : -1;
    for (int y = (int)top; y < bottom; y++) {
        double start = MAX(top, y);
        double end = MIN(bottom, y + 1);
        double a = from.x + (to.x - from.x) * ((start - from.y) / (to.y - from.y));
        double b = from.x + (to.x - from.x) * ((end - from.y) / (to.y - from.y));
        add_piece(band, y, MIN(a, b), MAX(a, b),
                  sign * ((int32_t)(end * WINDING_ONE) - (int32_t)(start * WINDING_ONE)));
    }
}

static uint8_t coverage_of(uint32_t winding)
{
    uint32_t size = MIN(winding, -winding);
    return (MIN(size, WINDING_ONE) * UINT8_MAX + WINDING_ONE / 2) / WINDING_ONE;
}

/* Takes the windings at the tile's left edge on to its right. */
static void sum_rows(const Rises *rises, uint32_t windings[SCU_TILE_SIDE], ScuCoverage *coverage)
{
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        uint8_t *row = &coverage->value[y * SCU_TILE_SIDE];
        uint32_t winding = windings[y];
        if (!rises)
            memset(row, coverage_of(winding), SCU_TILE_SIDE);
        for (int x = 0; rises && x < SCU_TILE_SIDE; x++)
            row[x] = coverage_of(winding += rises->at[y][x]);
        windings[y] = winding;
    }
}

static ScuPoint vertex(const Polygon *polygon, size_t index, ScuRect from)
{
    const double *point = polygon->points + 2 * (index < polygon->count ? index : 0);
    return (ScuPoint){point[0] - from.x, point[1] - from.y};
}

static bool fill_band(void *context, size_t index, G_GNUC_UNUSED GError **error)
{
    const Polygon *polygon = context;
    ScuTilePos pos = {polygon->tiles.x, polygon->tiles.y + (int)index};
    g_autofree Rises **tiles = g_new0(Rises *, polygon->tiles.width);
    Band band = {polygon->tiles.width, tiles};
    ScuRect corner = scu_tile_rect(pos);
    for (size_t i = 0; i < polygon->count; i++)
        add_edge(&band, vertex(polygon, i, corner), vertex(polygon, i + 1, corner));

    uint32_t windings[SCU_TILE_SIDE] = {0};
    g_autoptr(ScuTile) tile = NULL;
    for (int column = 0; column < band.columns; column++, pos.x++) {
        /* Between edges, one tile is like the last, but for those that the clip cuts. */
        if (column < 2 || column == band.columns - 1 || tiles[column] || tiles[column - 1]) {
            ScuCoverage coverage;
            sum_rows(tiles[column], windings, &coverage);
            scu_tile_unref(tile);
            tile = scu_coverage_tile_within(coverage.value, SCU_TILE_SIDE, pos, polygon->clip);
        }
        scu_tile_map_set(&polygon->bands[index], pos, scu_tile_ref(tile));
    }
    for (int column = 0; column < band.columns; column++)
        g_free(tiles[column]);
    return true;
}

/* Across and down, as far as it lies beside the clip. */
static double length_of(const Polygon *polygon)
{
    ScuRect clip = polygon->clip;
    double length = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        ScuPoint from = vertex(polygon, i, clip);
        ScuPoint to = vertex(polygon, i + 1, clip);
        length += fabs(CLAMP(to.x, 0, clip.width) - CLAMP(from.x, 0, clip.width)) +
                  fabs(CLAMP(to.y, 0, clip.height) - CLAMP(from.y, 0, clip.height));
    }
    return length;
}

bool scu_shape_polygon(const double *points, size_t count, ScuRect clip, ScuTileMap **made,
                       ScuProgress *progress, GError **error)
{
    clip = scu_rect_intersect(scu_box_pixels(scu_box_around(points, count)), clip);
    Polygon polygon = {points, count, clip, scu_tiles_touching(clip)};
    if (length_of(&polygon) > MAX_LENGTH)
        return scu_fail(error, SCU_ERROR_LIMIT,
                        "An outline may run for at most %d million pixels, across and down",
                        MAX_LENGTH / 1000000);
    g_autofree ScuTileMap **bands = polygon.bands = g_new0(ScuTileMap *, polygon.tiles.height);
    bool ok = scu_parallel_try(polygon.tiles.height, fill_band, &polygon, progress, error);
    *made = NULL;
    for (int i = 0; i < polygon.tiles.height; i++) {
        if (ok)
            scu_tile_map_add_all(made, bands[i]);
        scu_tile_map_unref(bands[i]);
    }
    return ok;
}

/* The edge of a tip, for the cursor. */
#include "brush/brush.h"
#include "brush/pen/plane.h"
#include "compose/shrink.h"

#include <scumble/brush.h>

/* A tip is averaged down to this many cells a side at most, which also joins its specks and hairs.
 * The grid has an empty border, so that every contour closes. */
enum { CELLS = 24, GRID = CELLS + 2, ROUND_PIECES = 48 };

#define EDGE_SHARE 0.2

typedef struct {
    int columns, rows;
    ScuQuad cells[GRID][GRID];
    double edge;
} Grid;

static void average(const ScuBrushImage *tip, Grid *grid)
{
    grid->columns = MIN(tip->width, CELLS);
    grid->rows = MIN(tip->height, CELLS);
    ScuShrink shrink = {&grid->cells[1][1],
                        GRID,
                        {0, (double)tip->width / grid->columns, grid->columns, 0, tip->width},
                        {0, (double)tip->height / grid->rows, grid->rows, 0, tip->height}};
    const uint8_t *alphas =
        (const uint8_t *)g_bytes_get_data(tip->pixels, NULL) + tip->channels - 1;
    ScuRect whole = {0, 0, tip->width, tip->height}, tiles = scu_tiles_touching(whole);
    ScuPixels pixels = {0};
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuRect part = scu_rect_intersect(whole, scu_tile_rect(scu_nth_tile(tiles, i)));
        for (int y = part.y; y < scu_rect_bottom(part); y++) {
            for (int x = part.x; x < scu_rect_right(part); x++)
                pixels.plane[SCU_A][scu_index_in_tile(x, y)] =
                    alphas[((size_t)y * tip->width + x) * tip->channels];
        }
        scu_shrink_add(&shrink, scu_nth_tile(tiles, i), &pixels);
    }
    for (int i = 0; i < GRID * GRID; i++)
        grid->edge = fmax(grid->edge, grid->cells[i / GRID][i % GRID][SCU_A] * EDGE_SHARE);
}

/* Marching squares: the contour crosses an even number of each square's sides. */
static void trace_tip(const ScuBrushImage *tip, GArray *pieces)
{
    static const int corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    Grid grid = {0};
    average(tip, &grid);
    double longer = MAX(tip->width, tip->height);
    for (int y = 0; y + 1 < GRID; y++) {
        for (int x = 0; x + 1 < GRID; x++) {
            for (int side = 0; side < 4; side++) {
                const int *a = corners[side], *b = corners[side + 1];
                double from = grid.cells[y + a[1]][x + a[0]][SCU_A];
                double to = grid.cells[y + b[1]][x + b[0]][SCU_A];
                if ((from > grid.edge) == (to > grid.edge))
                    continue;
                ScuPoint at =
                    point_between((ScuPoint){x + a[0], y + a[1]}, (ScuPoint){x + b[0], y + b[1]},
                                  (grid.edge - from) / (to - from));
                at = (ScuPoint){
                    CLAMP((2 * at.x - 1) / grid.columns - 1, -1, 1) * tip->width / longer,
                    CLAMP((2 * at.y - 1) / grid.rows - 1, -1, 1) * tip->height / longer};
                g_array_append_val(pieces, at);
            }
        }
    }
}

GArray *scu_brush_outline(const ScuBrush *brush)
{
    GArray *pieces = g_array_new(false, false, sizeof(ScuPoint));
    const ScuBrushSettings *settings = &brush->settings;
    if (brush->tips->len > 0)
        trace_tip(scu_brush_typical_tip(brush), pieces);
    for (int i = 0, count = pieces->len ? 0 : 2 * ROUND_PIECES; i < count; i++) {
        int corner = (i + 1) / 2;
        ScuPoint at = point_at_angle(2 * G_PI * corner / ROUND_PIECES);
        g_array_append_val(pieces, at);
    }

    double ratio = fmax(brush->base[MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_RATIO], 1);
    double angle =
        settings->angle + (ratio > 1 ? brush->base[MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_ANGLE] : 0);
    ScuPoint way = point_at_angle(angle * SCU_DEGREE);
    ScuPoint along = point_scale(way, settings->flip_x == SCU_FLIP_ALWAYS ? -1 : 1);
    ScuPoint across =
        point_scale(point_quarter_turn(way),
                    (settings->flip_y == SCU_FLIP_ALWAYS ? -1 : 1) * settings->roundness / ratio);
    for (guint i = 0; i < pieces->len; i++) {
        ScuPoint *at = &g_array_index(pieces, ScuPoint, i);
        *at = point_along(point_scale(along, at->x), across, at->y);
    }
    return pieces;
}

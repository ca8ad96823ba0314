#include "compose/floating.h"

#include "base/error.h"
#include "compose/reduce.h"
#include "compose/resample-kernels.h"
#include "tile/placement.h"

/* Paint may always keep its size, give or take a turn. These bound how far it may grow. */
enum { MAX_SIDE = 2 * SCU_MAX_SIDE, MAX_TILES = 1 << 17 };

bool scu_check_invertible(ScuMatrix matrix, GError **error)
{
    return scu_matrix_invert(matrix, &matrix) ||
           scu_fail(error, SCU_ERROR_INVALID, "The matrix is degenerate: it has no inverse");
}

bool scu_check_area(double area, double most, GError **error)
{
    return area <= most ||
           scu_fail(
               error, SCU_ERROR_LIMIT,
               "The result would be too large: it would be stretched over %.0f million pixels, "
               "and here the limit is %.0f million",
               ceil(area / 1e6), floor(most / 1e6));
}

bool scu_check_result_size(const ScuTileMap *tiles, ScuBox bounds, double growth, GError **error)
{
    if (fmin(bounds.left, bounds.top) < -SCU_MAX_COORDINATE ||
        fmax(bounds.right, bounds.bottom) > SCU_MAX_COORDINATE)
        return scu_fail(error, SCU_ERROR_LIMIT,
                        "The result would lie more than %d pixels from the canvas's corner",
                        SCU_MAX_COORDINATE);
    if (growth <= 1.001 && MAX(bounds.right - bounds.left, bounds.bottom - bounds.top) <= MAX_SIDE)
        return true;

    g_autoptr(GArray) entries = scu_tile_map_list(tiles, SCU_ALL_TILES);
    ScuRect before = scu_tile_map_bounds(tiles);
    double side = MAX(MAX_SIDE, hypot(before.width, before.height) * SCU_TILE_SIDE);
    double detailed = 0;
    for (guint i = 0; i < entries->len; i++)
        detailed += !scu_tile_is_uniform(g_array_index(entries, ScuTileEntry, i).tile, NULL);
    double width = bounds.right - bounds.left;
    double height = bounds.bottom - bounds.top;
    double made = MIN(detailed * growth, width * height / SCU_TILE_AREA);
    if (MAX(width, height) > side || made > MAX(MAX_TILES, 2 * detailed))
        return scu_fail(error, SCU_ERROR_LIMIT,
                        "The result would be too large: %.0f by %.0f pixels", width, height);
    return true;
}

static void project_corners(const ScuMatrix *matrix, ScuBox box, double corners[8])
{
    scu_box_corners(box, corners);
    for (int i = 0; i < 8; i += 2)
        scu_matrix_apply(matrix, &corners[i]);
}

/* Whether it only moves, flips and turns the grid of pixels onto itself. If it does but for
 * rounding, the rounding is taken out. */
static bool snap_to_pixels(ScuMatrix *matrix, ScuBox box)
{
    double corner[] = {box.left, box.top};
    scu_matrix_apply(matrix, corner);
    const double *m = matrix->m;
    ScuMatrix whole = {{round(m[0]), round(m[1]), 0, round(m[3]), round(m[4]), 0, 0, 0, 1}};
    if (fabs(whole.m[0]) + fabs(whole.m[1]) != 1 || fabs(whole.m[3]) + fabs(whole.m[4]) != 1 ||
        fabs(whole.m[0]) + fabs(whole.m[3]) != 1)
        return false;
    whole = scu_matrix_then(scu_matrix_then(scu_matrix_move(-box.left, -box.top), whole),
                            scu_matrix_move(round(corner[0]), round(corner[1])));

    double asked[8];
    double snapped[8];
    project_corners(matrix, box, asked);
    project_corners(&whole, box, snapped);
    for (int i = 0; i < 8; i += 2) {
        if (hypot(asked[i] - snapped[i], asked[i + 1] - snapped[i + 1]) > 1e-4)
            return false;
    }
    *matrix = whole;
    return true;
}

/* A matrix means the same at any scale. Its w is made 1 in the middle of the picture. */
static ScuMatrix normalized(ScuMatrix matrix, ScuBox box)
{
    double middle[] = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    double w = scu_matrix_apply(&matrix, middle);
    for (int i = 0; i < 9; i++)
        matrix.m[i] /= w;
    return matrix;
}

/* How many of the source's pixels, along each of its axes, go into one at a place in it. */
static ScuPoint footprint_at(const ScuFloating *floating, const ScuMatrix *matrix,
                             const double place[2])
{
    const double *m = floating->to_source.m;
    double u = place[0];
    double v = place[1];
    double w = scu_matrix_apply(matrix, (double[]){u, v});
    return (ScuPoint){w * hypot(m[0] - u * m[6], m[1] - u * m[7]),
                      w * hypot(m[3] - v * m[6], m[4] - v * m[7])};
}

/* Footprints are widest at a corner. */
static void find_margins(ScuFloating *floating, const ScuMatrix *matrix, ScuBox box)
{
    if (floating->filter == SCU_FILTER_NEAREST)
        return;
    double corners[8];
    scu_box_corners(box, corners);
    for (int i = 0; i < 8; i += 2) {
        ScuPoint footprint = footprint_at(floating, matrix, &corners[i]);
        double radius = floating->filter + 0.5;
        floating->margin_x = fmax(floating->margin_x, radius * fmax(footprint.x, 1));
        floating->margin_y = fmax(floating->margin_y, radius * fmax(footprint.y, 1));
    }
}

/* Negative if they are mirrored. */
static double signed_area(const double p[8])
{
    return ((p[4] - p[0]) * (p[7] - p[3]) - (p[6] - p[2]) * (p[5] - p[1])) / 2;
}

/* Near a horizon, the last half pixel of an edge stretches without end. Its fade is cut off where
 * it has gone several times further than it would in the middle of the picture. */
static double longest_fade(const ScuMatrix *matrix, ScuBox box)
{
    double x = (box.left + box.right) / 2;
    double y = (box.top + box.bottom) / 2;
    ScuBox pixel;
    scu_matrix_apply_to_box(matrix, (ScuBox){x - 0.5, y - 0.5, x + 0.5, y + 0.5}, &pixel);
    return SCU_TILE_SIDE + 8 * MAX(pixel.right - pixel.left, pixel.bottom - pixel.top);
}

static void set_sides(ScuFloating *floating, const double corners[8], double margin)
{
    double turning = copysign(1, signed_area(corners));
    for (int i = 0; i < 4; i++) {
        const double *from = corners + 2 * i;
        const double *to = corners + 2 * ((i + 1) % 4);
        double *side = floating->sides[i];
        side[0] = turning * (from[1] - to[1]);
        side[1] = turning * (to[0] - from[0]);
        side[2] = margin * hypot(side[0], side[1]) - side[0] * from[0] - side[1] * from[1];
    }
}

static bool is_within_sides(const ScuFloating *floating, ScuRect pixels)
{
    for (int i = 0; i < 4; i++) {
        const double *side = floating->sides[i];
        double x = side[0] > 0 ? scu_rect_right(pixels) : pixels.x;
        double y = side[1] > 0 ? scu_rect_bottom(pixels) : pixels.y;
        if (side[0] * x + side[1] * y + side[2] < 0)
            return false;
    }
    return true;
}

static bool place(ScuFloating *floating, ScuMatrix matrix, ScuRect bounds, GError **error)
{
    ScuBox box = scu_box_of_rect(bounds);
    ScuBox image;
    if (!scu_check_invertible(matrix, error))
        return false;
    matrix = normalized(matrix, box);
    if (!scu_matrix_apply_to_box(&matrix, box, &image))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "The matrix is degenerate: it takes part of the picture past the horizon");
    if (snap_to_pixels(&matrix, box)) {
        floating->filter = SCU_FILTER_NEAREST;
        scu_matrix_apply_to_box(&matrix, box, &image);
    }
    double corners[8];
    project_corners(&matrix, box, corners);
    floating->area = fabs(signed_area(corners));
    double growth = floating->area / ((double)bounds.width * bounds.height);
    if (!scu_check_result_size(floating->source.tiles, image, growth, error))
        return false;
    if (growth < 1e-10 || !scu_matrix_invert(matrix, &floating->to_source))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "The matrix is degenerate: it flattens the picture to nothing");
    find_margins(floating, &matrix, box);

    /* Towards a horizon, footprints grow without end. */
    bool affine = scu_matrix_is_affine(&matrix);
    double stray = affine ? SCU_MAX_COORDINATE : MAX(bounds.width, bounds.height) + 4;
    floating->margin_x = fmin(floating->margin_x, stray);
    floating->margin_y = fmin(floating->margin_y, stray);
    floating->limit = scu_box_grow(box, floating->margin_x + 0.5, floating->margin_y + 0.5);

    /* An enlarged edge fades over more pixels, but no edge fades further than the picture is big.
     */
    double fade = MAX(image.right - image.left, image.bottom - image.top) + 4;
    if (!affine) {
        fade = fmin(fade, longest_fade(&matrix, box));
        set_sides(floating, corners, fade);
    }
    floating->reach = scu_box_pixels(scu_box_grow(image, fade, fade));
    if (scu_matrix_apply_to_box(&matrix, floating->limit, &image))
        floating->reach = scu_rect_intersect(floating->reach, scu_box_pixels(image));
    return true;
}

/* A picture squeezed along a diagonal has wide footprints but covers many tiles, each of which
 * would reduce most of the source for itself. This is how far it can be reduced once for all. */
static int shared_reduction(const ScuFloating *floating, ScuMatrix matrix, ScuRect bounds)
{
    enum { PLACES = 9, MOST_READINGS = 16 };
    matrix = normalized(matrix, scu_box_of_rect(bounds));
    double narrowest = INFINITY;
    for (int row = 0; row < PLACES; row++) {
        for (int column = 0; column < PLACES; column++) {
            const double place[] = {bounds.x + bounds.width * (column / (PLACES - 1.0)),
                                    bounds.y + bounds.height * (row / (PLACES - 1.0))};
            ScuPoint footprint = footprint_at(floating, &matrix, place);
            narrowest = fmin(narrowest, fmin(footprint.x, footprint.y));
        }
    }
    double readings =
        floating->area * narrowest * narrowest / ((double)bounds.width * bounds.height);
    if (floating->filter == SCU_FILTER_NEAREST || readings < MOST_READINGS)
        return 0;
    return (int)CLAMP(ceil(log2(narrowest / SCU_MAX_FOOTPRINT)), 0, SCU_TILE_SHIFT);
}

static ScuFloating *floating_of(const ScuTileMap *tiles, ScuRect edge, ScuMatrix matrix,
                                ScuFilter filter, ScuRect *bounds, GError **error)
{
    g_autoptr(ScuFloating) floating = g_atomic_rc_box_new0(ScuFloating);
    floating->revision = scu_next_revision();
    floating->source = (ScuSource){scu_tile_map_ref(tiles), .edge = edge};
    floating->filter = filter;
    if (!scu_paint_bounds(tiles, bounds, error))
        return NULL;
    if (!scu_rect_is_empty(edge))
        *bounds = scu_rect_intersect(*bounds, edge);
    if (!scu_rect_is_empty(*bounds) && !place(floating, matrix, *bounds, error))
        return NULL;
    return g_steal_pointer(&floating);
}

ScuFloating *scu_floating_new(const ScuTileMap *tiles, ScuRect edge, ScuMatrix matrix,
                              ScuFilter filter, GError **error)
{
    ScuRect bounds;
    g_autoptr(ScuFloating) floating = floating_of(tiles, edge, matrix, filter, &bounds, error);
    int shift = floating && floating->area > 0 && scu_rect_is_empty(edge)
                    ? shared_reduction(floating, matrix, bounds)
                    : 0;
    if (shift == 0)
        return g_steal_pointer(&floating);

    g_autoptr(ScuTileMap) reduced = scu_tile_map_ref(tiles);
    if (!scu_paint_reduce(&reduced, shift, SCU_ALL_TILES, NULL, error))
        return NULL;
    matrix = scu_matrix_then(scu_matrix_scale(1 << shift, 1 << shift), matrix);
    /* Its bounds are rounded outwards, which can take them past a limit. */
    ScuFloating *quicker = floating_of(reduced, edge, matrix, filter, &bounds, NULL);
    return quicker ? quicker : g_steal_pointer(&floating);
}

ScuFloating *scu_floating_ref(const ScuFloating *floating)
{
    return floating ? g_atomic_rc_box_acquire((ScuFloating *)floating) : NULL;
}

static void clear(void *floating)
{
    scu_tile_map_unref((ScuTileMap *)((ScuFloating *)floating)->source.tiles);
}

void scu_floating_unref(ScuFloating *floating)
{
    if (floating)
        g_atomic_rc_box_release_full(floating, clear);
}

ScuRect scu_floating_reads(const ScuFloating *floating, ScuRect tiles)
{
    ScuBox box;
    if (!scu_matrix_apply_to_box(&floating->to_source, scu_box_of_rect(scu_tiles_rect(tiles)),
                                 &box))
        box = floating->limit;
    return scu_box_pixels(scu_box_grow(box, floating->margin_x, floating->margin_y));
}

bool scu_floating_reaches(const ScuFloating *floating, ScuRect tiles)
{
    if (!floating)
        return false;
    tiles = scu_rect_intersect(tiles, scu_tiles_touching(floating->reach));
    if (scu_rect_is_empty(tiles) || !is_within_sides(floating, scu_tiles_rect(tiles)))
        return false;
    ScuRect read = scu_floating_reads(floating, tiles);
    ScuQuad value;
    return !scu_rect_is_empty(read) &&
           (!scu_source_is_uniform(&floating->source, read, &value) || value[SCU_A] > 0);
}

uint64_t scu_floating_block_revision(const ScuFloating *floating, ScuTilePos pos, int level)
{
    int side = 1 << (SCU_MAP_BLOCK_SHIFT * level);
    ScuRect block = {pos.x & -side, pos.y & -side, side, side};
    return scu_floating_reaches(floating, block) ? floating->revision : 0;
}

static void list_within(const ScuFloating *floating, ScuRect tiles, GArray *entries)
{
    if (!scu_floating_reaches(floating, tiles))
        return;
    if (scu_rect_area(tiles) == 1) {
        g_array_append_vals(entries, &(ScuTileEntry){{tiles.x, tiles.y}}, 1);
        return;
    }
    ScuRect halves[2];
    scu_rect_halve(tiles, halves);
    list_within(floating, halves[0], entries);
    list_within(floating, halves[1], entries);
}

GArray *scu_floating_list(const ScuFloating *floating, ScuRect tiles)
{
    GArray *entries = g_array_new(false, false, sizeof(ScuTileEntry));
    if (floating)
        list_within(floating, scu_rect_intersect(tiles, scu_tiles_touching(floating->reach)),
                    entries);
    return entries;
}

static bool moves_by_whole_pixels(const ScuFloating *floating)
{
    const double *m = floating->to_source.m;
    return floating->filter == SCU_FILTER_NEAREST && m[0] == 1 && m[4] == 1 && m[1] == 0 &&
           m[3] == 0 && m[2] == floor(m[2]) && m[5] == floor(m[5]) &&
           scu_matrix_is_affine(&floating->to_source) && scu_rect_is_empty(floating->source.edge);
}

/* The tile that the picture has at a position, if that takes no resampling. */
static bool ready_tile(const ScuFloating *floating, ScuTilePos pos, ScuTile **tile)
{
    ScuRect read = scu_floating_reads(floating, (ScuRect){pos.x, pos.y, 1, 1});
    ScuTilePos from = scu_tile_at(read.x, read.y);
    ScuQuad value;
    if (moves_by_whole_pixels(floating) && scu_rect_equal(read, scu_tile_rect(from)))
        *tile = scu_tile_ref(scu_tile_map_get(floating->source.tiles, from));
    else if (scu_source_is_uniform(&floating->source, read, &value))
        *tile = scu_tile_of_quad(value, NULL);
    else
        return false;
    return true;
}

bool scu_floating_lay(const ScuFloating *floating, ScuTile *below, ScuTilePos pos, ScuTile **made,
                      GError **error)
{
    g_autoptr(ScuTile) ready = NULL;
    if (ready_tile(floating, pos, &ready) && (!ready || !below || scu_tile_is_opaque(ready))) {
        *made = scu_tile_ref(ready ? ready : below);
        return true;
    }
    const double *m = floating->to_source.m;
    if (!below && moves_by_whole_pixels(floating))
        return scu_paint_shifted_tile(floating->source.tiles, (int)-m[2], (int)-m[5], pos, made,
                                      error);
    ScuQuads picture;
    return scu_resample_projected(&floating->source, &floating->to_source, floating->limit, pos,
                                  floating->filter, &picture, error) &&
           scu_quads_lay(&picture, below, made, error);
}

typedef struct {
    const ScuFloating *floating;
    const ScuTileMap *below;
} Landing;

static bool make_landed(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Landing *landing = context;
    return scu_floating_lay(landing->floating, scu_tile_map_get(landing->below, entry.pos),
                            entry.pos, made, error);
}

bool scu_floating_land(const ScuFloating *floating, ScuRect tiles, ScuTileMap **map,
                       ScuProgress *progress, GError **error)
{
    g_autoptr(GArray) entries = scu_floating_list(floating, tiles);
    return scu_tile_map_make(map, entries, make_landed, &(Landing){floating, *map}, progress,
                             error);
}

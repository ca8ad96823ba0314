/* Each row of tiles is drawn by one thread, which first gathers the coverage and the edges that
 * each contour has in that row. */
#include "shapes/draw.h"

#include "base/parallel.h"
#include "edit/shapes.h"
#include "shapes/contour.h"
#include "shapes/draw-kernels.h"
#include "tile/convert.h"

/* As many pixels as the widest vector: all that a tile of one colour needs. */
enum { FEW_PIXELS = 16 };

/* One contour of a figure. Neighbours with the same `cluster` merge into one shape. */
typedef struct {
    const ScuFigure *figure;
    const ScuContour *contour;
    ScuRect tiles;
    int cluster;
} Part;

typedef struct {
    const ScuDrawing *drawing;
    const ScuTileMap *before;
    ScuRect tiles;
    GArray *parts;
    GArray **made; /* for each row, the ScuTileEntry that differ, which own their tiles */
} Job;

/* A piece of a contour, or with `is_miter` the corner at `from` between two directions. */
typedef struct {
    bool is_miter;
    ScuPoint from, to;
    ScuPoint way, next;
    double reach;
} Piece;

/* What a part has in one row of tiles, and then in one tile of it. */
typedef struct {
    const Part *part;
    ScuTileMap *cover;
    GArray *pieces;
    ScuTile *tile_cover;
    GArray *edges;
} Slice;

typedef struct {
    ScuFloatPixels pixels, cluster;
    ScuPixelValues distances, interior;
    ScuCoverage cover;
} Scratch;

/* --- A row of tiles --- */

static void add_piece(GArray *pieces, Piece piece, ScuRect row)
{
    if (MAX(piece.from.y, piece.to.y) + piece.reach >= row.y &&
        MIN(piece.from.y, piece.to.y) - piece.reach <= scu_rect_bottom(row))
        g_array_append_val(pieces, piece);
}

static void gather_pieces(const Part *part, ScuRect row, GArray *pieces)
{
    const ScuContour *contour = part->contour;
    double reach = scu_figure_outline_reach(part->figure) + 1;
    guint count = contour->points->len;
    for (guint i = 0; i < MAX(count - !contour->closed, 1); i++)
        add_piece(pieces,
                  (Piece){false, scu_contour_point(contour, i), scu_contour_point(contour, i + 1),
                          .reach = reach},
                  row);
    for (guint i = 0; part->figure->corners == SCU_CORNERS_SHARP && i < contour->corners->len;
         i++) {
        guint index = g_array_index(contour->corners, guint, i);
        ScuPoint at = scu_contour_point(contour, index);
        if (fabs(at.y - row.y) > SCU_TILE_SIDE + SCU_MITER_LIMIT * reach ||
            (!contour->closed && (index == 0 || index == count - 1)))
            continue;
        ScuPoint way = point_unit(point_sub(at, scu_contour_point(contour, index + count - 1)));
        ScuPoint next = point_unit(point_sub(scu_contour_point(contour, index + 1), at));
        double length = sqrt(2 / fmax(1 + point_dot(way, next), 1e-9));
        if (count > 2 && length <= SCU_MITER_LIMIT && fabs(point_cross(way, next)) > 1e-3)
            add_piece(pieces, (Piece){true, at, at, way, next, reach * length}, row);
    }
}

static void clear_slice(void *data)
{
    Slice *slice = data;
    scu_tile_map_unref(slice->cover);
    g_array_unref(slice->pieces);
    g_array_unref(slice->edges);
}

static bool add_slice(GArray *slices, const Part *part, int y, GError **error)
{
    const ScuFigure *figure = part->figure;
    const GArray *points = part->contour->points;
    /* Always the whole width, as coverage is rounded from its left edge. */
    ScuRect row = scu_tiles_rect((ScuRect){part->tiles.x, y, part->tiles.width, 1});
    Slice slice = {part, .pieces = g_array_new(false, false, sizeof(Piece)),
                   .edges = g_array_new(false, false, sizeof(ScuEdge))};
    if (scu_figure_outline_reach(figure) > 0)
        gather_pieces(part, row, slice.pieces);
    bool ok = (figure->fill.a == 0 && scu_figure_alignment(figure) == SCU_OUTLINE_CENTER) ||
              scu_shape_polygon((const double *)points->data, points->len, row, &slice.cover, NULL,
                                error);
    g_array_append_val(slices, slice);
    return ok;
}

/* --- A tile --- */

/* Lengths count from the tile, so that a float is exact enough however long the piece. True if
 * its outline covers all of the tile, so that no other edge matters. */
static bool add_edge(GArray *edges, const Piece *piece, ScuTilePos pos)
{
    ScuRect tile = scu_tile_rect(pos);
    if (MAX(piece->from.x, piece->to.x) + piece->reach < tile.x ||
        MIN(piece->from.x, piece->to.x) - piece->reach > scu_rect_right(tile))
        return false;
    ScuPoint origin = {tile.x + 0.5, tile.y + 0.5};
    ScuPoint middle = {tile.x + SCU_TILE_SIDE / 2.0, tile.y + SCU_TILE_SIDE / 2.0};
    double margin = piece->reach - scu_segment_distance(piece->from, piece->to, middle);
    if (margin < -SCU_TILE_SIDE / G_SQRT2)
        return false;
    ScuBox box =
        scu_box_around((double[]){piece->from.x, piece->from.y, piece->to.x, piece->to.y}, 2);
    ScuRect pixels =
        scu_part_of_tile(pos, scu_box_pixels(scu_box_grow(box, piece->reach, piece->reach)));
    if (scu_rect_is_empty(pixels))
        return false;

    ScuPoint from = point_sub(piece->from, origin);
    double length = point_distance(piece->from, piece->to);
    ScuPoint way = piece->is_miter ? piece->way
                   : length > 0    ? point_unit(point_sub(piece->to, piece->from))
                                   : (ScuPoint){1, 0};
    double start = piece->is_miter ? 0 : point_dot(from, way);
    ScuPoint anchor = point_along(from, way, -start);
    ScuEdge edge = {
        piece->is_miter,      (float)anchor.x, (float)anchor.y,         (float)way.x,
        (float)way.y,         (float)start,    (float)(start + length), (float)piece->next.x,
        (float)piece->next.y, pixels};
    bool covers = !piece->is_miter && margin > SCU_TILE_SIDE;
    if (covers)
        g_array_set_size(edges, 0);
    g_array_append_val(edges, edge);
    return covers;
}

/* Lists the slices that show at a position. True if each is the same all over the tile. */
static bool find_present(GArray *slices, ScuTilePos pos, GPtrArray *present)
{
    bool is_uniform = true;
    g_ptr_array_set_size(present, 0);
    for (guint i = 0; i < slices->len; i++) {
        Slice *slice = &g_array_index(slices, Slice, i);
        if (!scu_rect_contains(slice->part->tiles, pos.x, pos.y))
            continue;
        slice->tile_cover = scu_tile_map_get(slice->cover, pos);
        g_array_set_size(slice->edges, 0);
        for (guint j = 0; j < slice->pieces->len; j++) {
            if (add_edge(slice->edges, &g_array_index(slice->pieces, Piece, j), pos))
                break;
        }
        bool is_inside = scu_figure_alignment(slice->part->figure) == SCU_OUTLINE_INSIDE;
        if (!slice->tile_cover && (is_inside || slice->edges->len == 0))
            continue;
        g_ptr_array_add(present, slice);
        is_uniform &= slice->edges->len == 0 && scu_coverage_tile_is_full(slice->tile_cover);
    }
    return is_uniform;
}

static void premultiply(ScuColor color, float channels[SCU_CHANNELS])
{
    scu_pixel_to_floats(scu_pixel_from_color(color), channels);
}

static ScuCoat coat_of(const Job *job, const Slice *slice, Scratch *scratch)
{
    const ScuFigure *figure = slice->part->figure;
    ScuCoat coat = {
        scu_coverage_tile_values(slice->tile_cover, &scratch->cover),
        &scratch->distances,
        &scratch->interior,
        scu_figure_alignment(figure),
        scu_figure_outline_reach(figure) > 0 ? (float)figure->width : 0,
        .is_masked = figure->kind == SCU_FIGURE_PANEL && job->drawing->masks_panels,
    };
    premultiply(figure->fill, coat.fill);
    premultiply(figure->outline, coat.outline);
    return coat;
}

static void measure(const Slice *slice, Scratch *scratch, int count)
{
    if (scu_figure_outline_reach(slice->part->figure) == 0)
        return;
    for (int i = 0; i < count; i++)
        scratch->distances.value[i] = INFINITY;
    for (guint i = 0; i < slice->edges->len; i++)
        SCU_KERNELS(scu_figure_kernels)
            ->measure(&scratch->distances, &g_array_index(slice->edges, ScuEdge, i));
}

static void clear_pixels(ScuFloatPixels *pixels, int count)
{
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        memset(pixels->plane[channel], 0, count * sizeof(float));
}

/* The outline of each slice is left out wherever another has its interior. */
static void lay_cluster(const Job *job, Slice *const *slices, guint slice_count, Scratch *scratch,
                        int count)
{
    const ScuFigureKernels *kernels = SCU_KERNELS(scu_figure_kernels);
    memset(scratch->interior.value, 0, count * sizeof(float));
    for (guint i = 0; i < slice_count; i++) {
        ScuCoat coat = coat_of(job, slices[i], scratch);
        measure(slices[i], scratch, count);
        if (coat.align == SCU_OUTLINE_INSIDE)
            kernels->hollow(&scratch->interior, &coat, count);
    }
    bool merges = slice_count > 1;
    if (merges)
        clear_pixels(&scratch->cluster, count);
    for (guint i = 0; i < slice_count; i++) {
        ScuCoat coat = coat_of(job, slices[i], scratch);
        coat.replaces = merges;
        kernels->lay(merges ? &scratch->cluster : &scratch->pixels, &coat, count);
    }
    if (merges)
        kernels->over(&scratch->pixels, &scratch->cluster, count);
}

static void lay_all(const Job *job, const GPtrArray *present, Scratch *scratch, int count)
{
    Slice *const *slices = (Slice *const *)present->pdata;
    clear_pixels(&scratch->pixels, count);
    for (guint first = 0, end = 0; first < present->len; first = end) {
        while (end < present->len && slices[end]->part->cluster == slices[first]->part->cluster)
            end++;
        lay_cluster(job, slices + first, end - first, scratch, count);
    }
}

static ScuTile *uniform_tile(const ScuFloatPixels *pixels, ScuTile *before)
{
    ScuPixel pixel, old;
    for (int channel = SCU_A; channel >= 0; channel--)
        pixel.channel[channel] = (uint16_t)lrintf(
            fminf(pixels->plane[channel][0], pixels->plane[SCU_A][0]) * SCU_FIX15_ONE);
    if (before && scu_tile_is_uniform(before, &old) && memcmp(&old, &pixel, sizeof old) == 0)
        return scu_tile_ref(before);
    return pixel.channel[SCU_A] > 0 ? scu_tile_new_uniform(pixel) : NULL;
}

static ScuTile *whole_tile(const ScuFloatPixels *pixels, ScuTile *before)
{
    g_autoptr(ScuDraft) draft = scu_draft_new();
    scu_convert()->to_fix15(scu_draft_write(draft), pixels);
    /* One that cannot be read is simply replaced. */
    const ScuPixels *old = before ? scu_tile_pin(before, NULL) : NULL;
    bool is_same = old && memcmp(old, scu_draft_read(draft), sizeof *old) == 0;
    if (old)
        scu_tile_unpin(before);
    return is_same ? scu_tile_ref(before) : scu_draft_freeze(g_steal_pointer(&draft));
}

static bool is_changed(const Job *job, ScuRect tiles)
{
    const GArray *changed = job->drawing->changed;
    for (guint i = 0; i < changed->len; i++) {
        ScuRect touched = scu_tiles_touching(g_array_index(changed, ScuRect, i));
        if (!scu_rect_is_empty(scu_rect_intersect(touched, tiles)))
            return true;
    }
    return false;
}

static bool draw_row(void *context, size_t index, GError **error)
{
    const Job *job = context;
    int y = job->tiles.y + (int)index;
    g_autoptr(GArray) slices = g_array_new(false, false, sizeof(Slice));
    g_array_set_clear_func(slices, clear_slice);
    for (guint i = 0; i < job->parts->len; i++) {
        const Part *part = &g_array_index(job->parts, Part, i);
        ScuRect row =
            scu_rect_intersect(part->tiles, (ScuRect){job->tiles.x, y, job->tiles.width, 1});
        if (is_changed(job, row) && !add_slice(slices, part, y, error))
            return false;
    }

    Scratch *scratch = g_aligned_alloc(1, sizeof(Scratch), alignof(Scratch));
    g_autoptr(GPtrArray) present = g_ptr_array_new();
    job->made[index] = g_array_new(false, false, sizeof(ScuTileEntry));
    for (ScuTilePos pos = {job->tiles.x, y}; pos.x < scu_rect_right(job->tiles); pos.x++) {
        if (!is_changed(job, (ScuRect){pos.x, y, 1, 1}))
            continue;
        ScuTile *before = scu_tile_map_get(job->before, pos);
        bool is_uniform = find_present(slices, pos, present);
        lay_all(job, present, scratch, is_uniform ? FEW_PIXELS : SCU_TILE_AREA);
        ScuTile *tile = (is_uniform ? uniform_tile : whole_tile)(&scratch->pixels, before);
        if (tile == before)
            scu_tile_unref(tile);
        else
            g_array_append_vals(job->made[index], &(ScuTileEntry){pos, tile}, 1);
    }
    g_aligned_free(scratch);
    return true;
}

/* --- All of them --- */

typedef enum { PLAIN, MERGED_BALLOONS, LONE_BALLOONS, RANK_COUNT } Rank;

static Rank rank_of(const ScuFigure *figure)
{
    return !scu_figure_is_balloon(figure) ? PLAIN : figure->merge ? MERGED_BALLOONS : LONE_BALLOONS;
}

/* `contours` is given the arrays that the parts point into. */
static void list_parts(Job *job, GPtrArray *contours)
{
    const GPtrArray *figures = job->drawing->figures;
    for (Rank rank = PLAIN; rank < RANK_COUNT; rank++) {
        for (guint i = 0; i < figures->len; i++) {
            const ScuFigure *figure = figures->pdata[i];
            if (rank_of(figure) != rank)
                continue;
            ScuRect tiles = scu_rect_intersect(scu_tiles_touching(scu_figure_bounds(figure)),
                                               job->drawing->area);
            if (!is_changed(job, tiles))
                continue;
            GArray *own = scu_figure_contours(figure);
            g_ptr_array_add(contours, own);
            for (guint j = 0; j < own->len; j++) {
                Part part = {figure, &g_array_index(own, ScuContour, j), tiles,
                             rank == MERGED_BALLOONS ? -1 : (int)i};
                g_array_append_val(job->parts, part);
            }
        }
    }
}

static void unref_array(void *array)
{
    g_array_unref(array);
}

bool scu_figures_draw(const ScuDrawing *drawing, ScuTileMap **map, ScuProgress *progress,
                      GError **error)
{
    ScuRect changed = {0};
    for (guint i = 0; i < drawing->changed->len; i++)
        changed = scu_rect_union(changed, g_array_index(drawing->changed, ScuRect, i));
    ScuRect tiles = scu_rect_intersect(scu_tiles_touching(changed), drawing->area);
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(Part));
    g_autoptr(GPtrArray) contours = g_ptr_array_new_with_free_func(unref_array);
    g_autofree GArray **made = g_new0(GArray *, tiles.height);
    Job job = {drawing, *map, tiles, parts, made};
    list_parts(&job, contours);
    bool ok = scu_parallel_try(tiles.height, draw_row, &job, progress, error);
    for (int row = 0; row < tiles.height; row++) {
        g_autoptr(GArray) entries = made[row];
        for (guint i = 0; entries && i < entries->len; i++) {
            ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
            if (ok)
                scu_tile_map_set(map, entry.pos, entry.tile);
            else
                scu_tile_unref(entry.tile);
        }
    }
    return ok;
}

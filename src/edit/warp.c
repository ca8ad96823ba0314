/* The surface is cut into cells so small that two flat triangles follow each to a fraction of a
 * pixel. A tile's triangles are scan-converted into mappings, one for each fold that covers it. */
#include "edit/warp.h"

#include "base/error.h"
#include "compose/blocks.h"
#include "compose/floating.h"
#include "tile/placement.h"

#include <scumble/edit.h>

enum { MAX_CELLS = 512, MAX_FOLDS = 5 };

/* Four points in a row, from `first`, as they count at one place. Any outside the mesh get 0. */
typedef struct {
    int first;
    double weights[4];
} Blend;

/* Catmull-Rom, as if the mesh went straight on at each end. */
static Blend blend_at(int count, double share)
{
    double place = share * (count - 1);
    int span = (int)CLAMP(floor(place), 0, count - 2);
    double t = place - span;
    if (t < 0 || t > 1)
        return (Blend){span - 1, {0, 1 - t, t, 0}};
    double before = t * (1 - t) * (t - 1) / 2;
    double after = t * t * (t - 1) / 2;
    double eased = t * t * (3 - 2 * t);
    Blend blend = {span - 1, {before, 1 - eased - after, eased - before, after}};
    if (span == 0) {
        blend.weights[0] = 0;
        blend.weights[1] += 2 * before;
        blend.weights[2] -= before;
    }
    if (span == count - 2) {
        blend.weights[3] = 0;
        blend.weights[2] += 2 * after;
        blend.weights[1] -= after;
    }
    return blend;
}

/* Of x, y pairs that are `step` numbers apart. */
static void blend_points(const Blend *blend, const double *points, int step, double point[2])
{
    point[0] = point[1] = 0;
    for (int i = 0; i < 4; i++) {
        if (blend->weights[i] == 0)
            continue;
        point[0] += blend->weights[i] * points[(blend->first + i) * step];
        point[1] += blend->weights[i] * points[(blend->first + i) * step + 1];
    }
}

static void blend_rows(int columns, int rows, const double *points, double v, double *row)
{
    Blend down = blend_at(rows, v);
    for (int column = 0; column < columns; column++)
        blend_points(&down, points + 2 * column, 2 * columns, row + 2 * column);
}

void scu_warp_point(int columns, int rows, const double *points, double u, double v,
                    double point[2])
{
    g_return_if_fail(MIN(columns, rows) >= 2 && columns <= SCU_MAX_WARP_SIDE);
    double row[2 * SCU_MAX_WARP_SIDE] = {0};
    blend_rows(columns, rows, points, v, row);
    Blend across = blend_at(columns, u);
    blend_points(&across, row, 2, point);
}

typedef struct {
    double x, y;
} Point;

typedef struct {
    ScuSource source;
    ScuFilter filter;
    const ScuTileMap *below;
    Point corner, cell; /* in the source: where the cells start, and the size of each */
    int columns, rows;  /* of cells */
    Point *vertices;    /* where their corners go */
    ScuRect tiles;
    GArray **bins; /* for each of those tiles, the numbers of the cells that touch it, or NULL */
} Mesh;

static void clear_mesh(Mesh *mesh)
{
    for (size_t i = 0; mesh->bins && i < scu_rect_area(mesh->tiles); i++)
        g_clear_pointer(&mesh->bins[i], g_array_unref);
    g_free(mesh->bins);
    g_free(mesh->vertices);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mesh, clear_mesh)

/* Along one axis. `size` is that of the box, and `bent` that of the mesh. */
static int count_cells(double length, double size, double bent, int points)
{
    double per_span = CLAMP(sqrt(MAX(size, bent) / (points - 1)) * 1.5, 8, 128);
    return (int)CLAMP(ceil(length / size * (points - 1) * per_span), 1, MAX_CELLS);
}

static void cut_into_cells(Mesh *mesh, const ScuWarp *warp, ScuRect paint)
{
    ScuBox box = warp->box;
    ScuBox bent = scu_box_around(warp->points, (size_t)warp->columns * warp->rows);
    Point size = {box.right - box.left, box.bottom - box.top};
    double reach = MAX(bent.right - bent.left, bent.bottom - bent.top);
    /* Enough for the filter to fade out. */
    double margin = 4 * CLAMP(MAX(size.x, size.y) / (reach + 1), 1, 64);
    ScuBox domain = scu_box_grow(scu_box_of_rect(paint), margin, margin);

    mesh->columns = count_cells(domain.right - domain.left, size.x, reach, warp->columns);
    mesh->rows = count_cells(domain.bottom - domain.top, size.y, reach, warp->rows);
    mesh->corner = (Point){domain.left, domain.top};
    mesh->cell = (Point){(domain.right - domain.left) / mesh->columns,
                         (domain.bottom - domain.top) / mesh->rows};

    Blend across[MAX_CELLS + 1];
    for (int x = 0; x <= mesh->columns; x++)
        across[x] = blend_at(warp->columns, (domain.left + x * mesh->cell.x - box.left) / size.x);
    Point *vertex = mesh->vertices = g_new0(Point, (mesh->columns + 1) * (mesh->rows + 1));
    for (int y = 0; y <= mesh->rows; y++) {
        double row[2 * SCU_MAX_WARP_SIDE] = {0};
        blend_rows(warp->columns, warp->rows, warp->points,
                   (domain.top + y * mesh->cell.y - box.top) / size.y, row);
        for (int x = 0; x <= mesh->columns; x++, vertex++) {
            double point[2];
            blend_points(&across[x], row, 2, point);
            *vertex = (Point){point[0], point[1]};
        }
    }
}

/* Top left, top right, bottom left, bottom right. */
static void corners_of(const Mesh *mesh, int cell, Point corners[4])
{
    const Point *first = &mesh->vertices[cell + cell / mesh->columns];
    corners[0] = first[0];
    corners[1] = first[1];
    corners[2] = first[mesh->columns + 1];
    corners[3] = first[mesh->columns + 2];
}

static ScuBox box_of_cell(const Mesh *mesh, int cell)
{
    Point p[4];
    corners_of(mesh, cell, p);
    return (ScuBox){MIN(MIN(p[0].x, p[1].x), MIN(p[2].x, p[3].x)),
                    MIN(MIN(p[0].y, p[1].y), MIN(p[2].y, p[3].y)),
                    MAX(MAX(p[0].x, p[1].x), MAX(p[2].x, p[3].x)),
                    MAX(MAX(p[0].y, p[1].y), MAX(p[2].y, p[3].y))};
}

static double area_of_cell(const Mesh *mesh, int cell)
{
    Point p[4];
    corners_of(mesh, cell, p);
    return fabs((p[3].x - p[0].x) * (p[2].y - p[1].y) - (p[2].x - p[1].x) * (p[3].y - p[0].y)) / 2;
}

static bool check_size(const Mesh *mesh, double most_area, ScuBox *bounds, GError **error)
{
    int cells = mesh->columns * mesh->rows;
    double area = 0;
    double swept = 0; /* a sliver covers little, but is looked for in every tile of its box */
    *bounds = box_of_cell(mesh, 0);
    for (int cell = 0; cell < cells; cell++) {
        ScuBox box = box_of_cell(mesh, cell);
        area += area_of_cell(mesh, cell);
        double width = box.right - box.left;
        double height = box.bottom - box.top;
        swept += width * height + width + height;
        *bounds = (ScuBox){MIN(bounds->left, box.left), MIN(bounds->top, box.top),
                           MAX(bounds->right, box.right), MAX(bounds->bottom, box.bottom)};
    }
    double growth = area / (cells * mesh->cell.x * mesh->cell.y);
    if (growth < 1e-10)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "The mesh is degenerate: it flattens the picture to nothing");
    return scu_check_result_size(mesh->source.tiles, *bounds, growth, error) &&
           scu_check_area(fmax(area, swept / 4), most_area, error);
}

static GArray **bin_at(const Mesh *mesh, ScuTilePos pos)
{
    return &mesh->bins[scu_index_in_rect(mesh->tiles, pos)];
}

/* Gives the ScuTileEntry of each position that a cell touches. */
static GArray *sort_into_bins(Mesh *mesh, ScuRect tiles)
{
    GArray *entries = g_array_new(false, false, sizeof(ScuTileEntry));
    mesh->tiles = tiles;
    mesh->bins = g_new0(GArray *, scu_rect_area(tiles));
    ScuBox wanted = scu_box_of_rect(scu_tiles_rect(tiles));
    for (int cell = 0; cell < mesh->columns * mesh->rows; cell++) {
        ScuBox box = box_of_cell(mesh, cell);
        if (box.right < wanted.left || box.left > wanted.right || box.bottom < wanted.top ||
            box.top > wanted.bottom)
            continue;
        ScuRect touched = scu_rect_intersect(scu_tiles_touching(scu_box_pixels(box)), tiles);
        for (size_t i = 0; i < scu_rect_area(touched); i++) {
            ScuTileEntry entry = {scu_nth_tile(touched, i)};
            GArray **bin = bin_at(mesh, entry.pos);
            if (!*bin) {
                *bin = g_array_sized_new(false, false, sizeof cell, 32);
                entry.tile = scu_tile_map_get(mesh->below, entry.pos);
                g_array_append_val(entries, entry);
            }
            g_array_append_val(*bin, cell);
        }
    }
    return entries;
}

/* One tile while it is scan-converted. */
typedef struct {
    ScuRect tile;
    Point origin;
    uint64_t covered[MAX_FOLDS][SCU_TILE_SIDE]; /* by each fold, a bit for each pixel */
    ScuMapping *folds[MAX_FOLDS];
} Scan;

static ScuMapping *fold_at(Scan *scan, int depth)
{
    ScuMapping **fold = &scan->folds[depth];
    if (!*fold) {
        *fold = g_aligned_alloc(1, sizeof(ScuMapping), alignof(ScuMapping));
        scu_mapping_clear(*fold, (int)scan->origin.x, (int)scan->origin.y);
    }
    return *fold;
}

/* The first pixel whose center is not before a place, from `start` and within a tile's side. */
static int first_center(double place, int start)
{
    double from_start = CLAMP(place - 0.5 - start, 0, SCU_TILE_SIDE);
    int whole = (int)from_start;
    return whole + (whole < from_start);
}

/* Gives each pixel to the first fold that does not cover it yet, or else to the last. */
static void add_to_folds(Scan *scan, ScuPixelRows *rows, ScuSlope u, ScuSlope v)
{
    for (int depth = 0;; depth++) {
        uint64_t deeper[SCU_TILE_SIDE];
        uint64_t any_deeper = 0;
        for (int y = rows->first; y < rows->end; y++) {
            any_deeper |= deeper[y] =
                depth + 1 < MAX_FOLDS ? rows->bits[y] & scan->covered[depth][y] : 0;
            scan->covered[depth][y] |= rows->bits[y];
            rows->bits[y] &= ~deeper[y];
        }
        scu_mapping_set_affine(fold_at(scan, depth), rows, u, v);
        if (!any_deeper)
            return;
        for (int y = rows->first; y < rows->end; y++)
            rows->bits[y] = deeper[y];
    }
}

/* Inverts the pixels to the right of an edge. Both of its triangles get the same ones, so that no
 * pixel is in both or neither. */
static void cross_edge(ScuPixelRows *rows, ScuRect tile, Point top, Point bottom)
{
    int first = first_center(top.y, tile.y), end = first_center(bottom.y, tile.y);
    double slope = first < end ? (bottom.x - top.x) / (bottom.y - top.y) : 0;
    for (int row = first; row < end; row++) {
        int x = first_center(top.x + (tile.y + row + 0.5 - top.y) * slope, tile.x);
        rows->bits[row] ^= x < SCU_TILE_SIDE ? UINT64_MAX << x : 0;
    }
}

static ScuSlope slope_of(double at_corner, double across, double down, Point offset)
{
    double length = sqrt(across * across + down * down);
    return (ScuSlope){(float)(at_corner + across * offset.x + down * offset.y), (float)across,
                      (float)down, (float)MAX(length, 1)};
}

/* In the source, `corner` is at `source`, and the other two are `legs` from it along each axis. */
static void scan_triangle(Scan *scan, Point corner, Point beside, Point beneath, Point source,
                          Point legs)
{
    Point a = {beside.x - corner.x, beside.y - corner.y};
    Point b = {beneath.x - corner.x, beneath.y - corner.y};
    double area = a.x * b.y - a.y * b.x;
    if (fabs(area) < 1e-12)
        return;
    Point offset = {scan->tile.x + 0.5 - corner.x, scan->tile.y + 0.5 - corner.y};
    ScuSlope u =
        slope_of(source.x - scan->origin.x, legs.x * b.y / area, -legs.x * b.x / area, offset);
    ScuSlope v =
        slope_of(source.y - scan->origin.y, -legs.y * a.y / area, legs.y * a.x / area, offset);

    Point p[] = {corner, beside, beneath};
    for (int i = 0; i < 3; i++) {
        Point upper = p[i % 2];
        if (upper.y > p[i % 2 + 1].y) {
            p[i % 2] = p[i % 2 + 1];
            p[i % 2 + 1] = upper;
        }
    }
    ScuPixelRows rows = {first_center(p[0].y, scan->tile.y), first_center(p[2].y, scan->tile.y)};
    cross_edge(&rows, scan->tile, p[0], p[1]);
    cross_edge(&rows, scan->tile, p[1], p[2]);
    cross_edge(&rows, scan->tile, p[0], p[2]);
    add_to_folds(scan, &rows, u, v);
}

static Point source_of(const Mesh *mesh, int cell)
{
    int row = cell / mesh->columns;
    return (Point){mesh->corner.x + cell % mesh->columns * mesh->cell.x,
                   mesh->corner.y + row * mesh->cell.y};
}

static void scan_cell(Scan *scan, const Mesh *mesh, int cell)
{
    Point p[4];
    corners_of(mesh, cell, p);
    Point source = source_of(mesh, cell);
    Point size = mesh->cell;
    scan_triangle(scan, p[0], p[1], p[2], source, size);
    scan_triangle(scan, p[3], p[2], p[1], (Point){source.x + size.x, source.y + size.y},
                  (Point){-size.x, -size.y});
}

static void swap_pixel(ScuAxisMapping *a, ScuAxisMapping *b, int index)
{
    float place = a->place[index];
    float footprint = a->footprint[index];
    a->place[index] = b->place[index];
    a->footprint[index] = b->footprint[index];
    b->place[index] = place;
    b->footprint[index] = footprint;
}

/* The square of how far the paint that a fold has at a pixel has come. */
static double travel(const Scan *scan, int depth, int index)
{
    const ScuMapping *fold = scan->folds[depth];
    int row = index / SCU_TILE_SIDE;
    double x = scan->origin.x + fold->x.place[index] - (scan->tile.x + index % SCU_TILE_SIDE + 0.5);
    double y = scan->origin.y + fold->y.place[index] - (scan->tile.y + row + 0.5);
    return x * x + y * y;
}

static bool is_covered(const Scan *scan, int depth, int index)
{
    return scan->covered[depth][index / SCU_TILE_SIDE] >> index % SCU_TILE_SIDE & 1;
}

static void stack_folds(Scan *scan)
{
    for (int i = 0; scan->folds[1] && i < SCU_TILE_AREA; i++) {
        for (int top = 1; top < MAX_FOLDS && is_covered(scan, top, i); top++) {
            for (int n = top; n > 0 && travel(scan, n, i) < travel(scan, n - 1, i); n--) {
                swap_pixel(&scan->folds[n]->x, &scan->folds[n - 1]->x, i);
                swap_pixel(&scan->folds[n]->y, &scan->folds[n - 1]->y, i);
            }
        }
    }
}

static bool resample_folds(const Mesh *mesh, const Scan *scan, ScuQuads *picture, GError **error)
{
    if (!scu_resample(&mesh->source, scan->folds[0], mesh->filter, picture, error))
        return false;
    for (int depth = 1; depth < MAX_FOLDS && scan->folds[depth]; depth++) {
        ScuQuads upper;
        if (!scu_resample(&mesh->source, scan->folds[depth], mesh->filter, &upper, error))
            return false;
        for (int i = 0; i < SCU_TILE_AREA; i++)
            picture->at[i] =
                upper.at[i] + picture->at[i] * (1 - upper.at[i][SCU_A] / SCU_FIX15_ONE);
    }
    return true;
}

static bool make_warped(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Mesh *mesh = context;
    const GArray *cells = *bin_at(mesh, entry.pos);
    Point first = source_of(mesh, g_array_index(cells, int, 0));
    Scan scan = {scu_tile_rect(entry.pos), {floor(first.x), floor(first.y)}};
    fold_at(&scan, 0);
    for (guint i = 0; i < cells->len; i++)
        scan_cell(&scan, mesh, g_array_index(cells, int, i));
    stack_folds(&scan);

    ScuQuads picture;
    bool ok = resample_folds(mesh, &scan, &picture, error) &&
              scu_quads_lay(&picture, entry.tile, made, error);
    for (int depth = 0; depth < MAX_FOLDS; depth++)
        g_aligned_free(scan.folds[depth]);
    return ok;
}

bool scu_warp_land(const ScuWarp *warp, const ScuTileMap *tiles, ScuFilter filter, double most_area,
                   ScuRect wanted, ScuTileMap **map, ScuProgress *progress, GError **error)
{
    ScuRect paint;
    if (!scu_paint_bounds(tiles, &paint, error))
        return false;
    if (scu_rect_is_empty(paint))
        return true;
    g_auto(Mesh) mesh = {{tiles}, filter, *map};
    cut_into_cells(&mesh, warp, paint);
    ScuBox bounds;
    if (!check_size(&mesh, most_area, &bounds, error))
        return false;
    g_autoptr(GArray) entries = sort_into_bins(
        &mesh, scu_rect_intersect(scu_tiles_touching(scu_box_pixels(bounds)), wanted));
    return scu_tile_map_make(map, entries, make_warped, &mesh, progress, error);
}

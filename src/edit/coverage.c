#include "edit/coverage.h"

#include "base/progress.h"
#include "document/selection.h"
#include "edit/blur.h"
#include "edit/coverage-kernels.h"
#include "edit/nearby.h"
#include "edit/shapes.h"
#include "tile/placement.h"

static bool take(ScuTile *paint, ScuTile *coverage, bool covered, ScuTile **made, GError **error)
{
    if (!paint || !coverage || scu_coverage_tile_is_full(coverage)) {
        *made = covered == (coverage != NULL) ? scu_tile_ref(paint) : NULL;
        return true;
    }
    const ScuPixels *pixels = scu_tile_pin(paint, error);
    if (!pixels)
        return false;
    ScuDraft *draft = scu_draft_new();
    ScuCoverage scratch;
    scu_coverage_kernels()->take(scu_draft_write(draft), pixels,
                                 scu_coverage_tile_values(coverage, &scratch), covered);
    scu_tile_unpin(paint);
    *made = scu_draft_freeze(draft);
    return true;
}

typedef struct {
    const ScuTileMap *coverage;
    bool covered;
} Share;

static bool make_share(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Share *share = context;
    return take(entry.tile, scu_tile_map_get(share->coverage, entry.pos), share->covered, made,
                error);
}

bool scu_paint_keep(ScuTileMap **paint, const ScuTileMap *coverage, ScuProgress *progress,
                    GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(*paint, scu_tile_map_bounds(coverage));
    ScuTileMap *kept = NULL;
    if (!scu_tile_map_make(&kept, entries, make_share, &(Share){coverage, true}, progress, error))
        return false;
    scu_tile_map_replace(paint, kept);
    return true;
}

bool scu_paint_remove(ScuTileMap **paint, const ScuTileMap *coverage, ScuProgress *progress,
                      GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(*paint, scu_tile_map_bounds(coverage));
    return scu_tile_map_make(paint, entries, make_share, &(Share){coverage, false}, progress,
                             error);
}

typedef struct {
    ScuRect rect;
    bool inside;
} Crop;

static bool make_cropped(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Crop *crop = context;
    g_autoptr(ScuTile) part = scu_coverage_tile_of_rect(entry.pos, crop->rect);
    return take(entry.tile, part, crop->inside, made, error);
}

bool scu_paint_crop(ScuTileMap **paint, ScuRect rect, bool inside, GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(*paint, SCU_ALL_TILES);
    return scu_tile_map_make(paint, entries, make_cropped, &(Crop){rect, inside}, NULL, error);
}

static bool make_painted(void *color, ScuTileEntry entry, ScuTile **made, GError **error)
{
    return take(color, entry.tile, true, made, error);
}

ScuTileMap *scu_coverage_to_paint(const ScuTileMap *coverage, ScuPixel color)
{
    g_autoptr(ScuTile) solid = scu_tile_new_uniform(color);
    g_autoptr(GArray) entries = scu_tile_map_list(coverage, SCU_ALL_TILES);
    ScuTileMap *paint = NULL;
    scu_tile_map_make(&paint, entries, make_painted, solid, NULL, NULL);
    return paint;
}

ScuTileMap *scu_coverage_as_paint(const ScuTileMap *coverage)
{
    return scu_coverage_to_paint(coverage, scu_pixel_from_color((ScuColor){1, 1, 1, 1}));
}

static bool make_from_alpha(G_GNUC_UNUSED void *context, ScuTileEntry entry, ScuTile **made,
                            GError **error)
{
    if (scu_tile_is_opaque(entry.tile)) {
        *made = scu_coverage_tile_full();
        return true;
    }
    const ScuPixels *pixels = scu_tile_pin(entry.tile, error);
    if (!pixels)
        return false;
    ScuCoverage coverage;
    scu_coverage_kernels()->from_alpha(&coverage, pixels);
    scu_tile_unpin(entry.tile);
    *made = scu_coverage_tile_new(&coverage);
    return true;
}

bool scu_coverage_from_alpha(const ScuTileMap *paint, ScuTileMap **made, ScuProgress *progress,
                             GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(paint, SCU_ALL_TILES);
    ScuTileMap *coverage = NULL;
    if (!scu_tile_map_make(&coverage, entries, make_from_alpha, NULL, progress, error))
        return false;
    scu_tile_map_replace(made, coverage);
    return true;
}

int scu_coverage_at(const ScuTileMap *coverage, int x, int y)
{
    const ScuTile *tile = scu_tile_map_get(coverage, scu_tile_at(x, y));
    ScuCoverage scratch;
    return scu_coverage_tile_values(tile, &scratch)->value[scu_index_in_tile(x, y)];
}

ScuRect scu_coverage_bounds(const ScuTileMap *coverage)
{
    /* Only the outermost tiles matter. */
    g_autoptr(ScuTileMap) outermost = NULL;
    ScuRect inner = scu_rect_grow(scu_tile_map_bounds(coverage), -1);
    g_autoptr(GArray) entries = scu_tile_map_list(coverage, SCU_ALL_TILES);
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
        if (!scu_rect_contains(inner, entry.pos.x, entry.pos.y))
            scu_tile_map_set(&outermost, entry.pos, scu_tile_ref(entry.tile));
    }
    g_autoptr(ScuTileMap) paint = scu_coverage_as_paint(outermost);
    ScuRect bounds;
    scu_paint_bounds(paint, &bounds, NULL);
    return bounds;
}

typedef struct {
    ScuBlur *blur;
    ScuRect canvas;
} Feathering;

static bool make_feathered(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    /* A Gaussian ramp, less the tails that it has beyond two sigmas. */
    const float tail = 0.02275F;
    const Feathering *feathering = context;
    ScuFloatTile blurred;
    if (!scu_blur_float_tile(feathering->blur, entry.pos, &blurred, error))
        return false;
    /* Only empty and full tiles of a selection count as uniform. */
    if (blurred.is_uniform) {
        *made = blurred.uniform[SCU_A] > 0
                    ? scu_coverage_tile_of_rect(entry.pos, feathering->canvas)
                    : NULL;
        return true;
    }
    ScuCoverage coverage;
    scu_coverage_kernels()->from_blurred(&coverage, &blurred.quads, tail);
    *made = scu_coverage_tile_within(coverage.value, SCU_TILE_SIDE, entry.pos, feathering->canvas);
    return true;
}

bool scu_coverage_feather(ScuTileMap **coverage, double radius, ScuRect canvas,
                          ScuProgress *progress, GError **error)
{
    if (radius == 0)
        return true;
    g_autoptr(ScuProgress) first = scu_progress_stage(progress, 0, 0.3);
    g_autoptr(ScuProgress) second = scu_progress_stage(progress, 0.3, 1);
    ScuSource source = {*coverage, .edge = canvas, .is_coverage = true};
    g_autoptr(ScuBlur) blur = scu_blur_new(source, canvas, radius / 2, first, error);
    if (!blur)
        return false;
    g_autoptr(GArray) entries =
        scu_tiles_nearby(*coverage, scu_blur_reach(radius / 2), scu_tiles_touching(canvas));
    ScuTileMap *feathered = NULL;
    if (!scu_tile_map_make(&feathered, entries, make_feathered, &(Feathering){blur, canvas}, second,
                           error))
        return false;
    scu_tile_map_replace(coverage, feathered);
    return true;
}

typedef struct {
    const ScuTileMap *coverage;
    double radius;
    uint8_t flip; /* shrinking is growing what is not covered */
    ScuRect canvas;
} Growth;

static bool make_grown(void *context, ScuTileEntry entry, ScuTile **made,
                       G_GNUC_UNUSED GError **error)
{
    const Growth *growth = context;
    ScuRect around = {entry.pos.x - 1, entry.pos.y - 1, 3, 3};
    bool flat = !entry.tile || scu_coverage_tile_is_full(entry.tile);
    bool saturated = flat && (entry.tile == NULL) == (growth->flip != 0);
    for (size_t i = 0; flat && i < scu_rect_area(around); i++)
        flat = scu_tile_map_get(growth->coverage, scu_nth_tile(around, i)) == entry.tile;
    if (flat || saturated) {
        *made = scu_tile_ref(entry.tile);
        return true;
    }

    ScuCoverageSurround surround;
    uint8_t flip = growth->flip;
    for (size_t i = 0; i < scu_rect_area(around); i++) {
        ScuCoverage scratch;
        const ScuCoverage *values = scu_coverage_tile_values(
            scu_tile_map_get(growth->coverage, scu_nth_tile(around, i)), &scratch);
        for (int y = 0; y < SCU_TILE_SIDE; y++) {
            uint8_t *row = &surround.value[i / 3 * SCU_TILE_SIDE + y][i % 3 * SCU_TILE_SIDE];
            memcpy(row, &values->value[y * SCU_TILE_SIDE], SCU_TILE_SIDE);
#pragma omp simd
            for (int x = 0; x < SCU_TILE_SIDE; x++)
                row[x] ^= flip;
        }
    }
    ScuCoverage grown;
    scu_coverage_kernels()->dilate(&grown, &surround, growth->radius);
#pragma omp simd
    for (int i = 0; i < SCU_TILE_AREA; i++)
        grown.value[i] ^= flip;
    *made = scu_coverage_tile_within(grown.value, SCU_TILE_SIDE, entry.pos, growth->canvas);
    return true;
}

/* Discs add up, so a large radius is a few rounds that each look no further than the next tile. */
bool scu_coverage_grow(ScuTileMap **coverage, double radius, ScuRect canvas, ScuProgress *progress,
                       GError **error)
{
    g_autoptr(ScuTileMap) grown = scu_tile_map_ref(*coverage);
    for (int done = 0; done < fabs(radius); done += SCU_TILE_SIDE) {
        g_autoptr(ScuProgress) round = scu_progress_stage(
            progress, done / fabs(radius), fmin((done + SCU_TILE_SIDE) / fabs(radius), 1));
        Growth growth = {grown, fmin(fabs(radius) - done, SCU_TILE_SIDE),
                         radius < 0 ? UINT8_MAX : 0, canvas};
        g_autoptr(GArray) entries =
            scu_tiles_nearby(grown, SCU_TILE_SIDE, scu_tiles_touching(canvas));
        if (!scu_tile_map_make(&grown, entries, make_grown, &growth, round, error))
            return false;
    }
    scu_tile_map_replace(coverage, g_steal_pointer(&grown));
    return true;
}

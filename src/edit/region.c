#include "edit/region.h"

#include "base/progress.h"
#include "edit/coarse.h"
#include "edit/coverage.h"
#include "edit/gaps.h"
#include "edit/sample.h"
#include "edit/shapes.h"

typedef struct {
    ScuLikeness *likeness;
    ScuRect canvas;
    const ScuTileMap *selection; /* NULL unless it confines the flood */
    uint16_t threshold;
    int grow;
    ScuBitmap *like;
    ScuBitmap *flooded; /* NULL unless it is contiguous */
    ScuRect tiles;      /* that hold it, rim and all */
    int coarseness;     /* of the draft that is painted; the region itself is never coarse */
    ScuDropPaint paint;
    ScuTile *solid; /* what a tile that is all inside becomes, if it is the same for all */
} Region;

static void clear_region(Region *region)
{
    g_clear_pointer(&region->like, scu_bitmap_free);
    g_clear_pointer(&region->flooded, scu_bitmap_free);
    scu_tile_unref(region->solid);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Region, clear_region)

static void keep_selected(ScuBits *bits, const ScuTile *selected)
{
    ScuCoverage scratch;
    const uint8_t *values = scu_coverage_tile_values(selected, &scratch)->value;
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        uint64_t row = 0;
        for (int x = 0; x < SCU_TILE_SIDE; x++)
            row |= (uint64_t)(values[y * SCU_TILE_SIDE + x] > 0) << x;
        bits->row[y] &= row;
    }
}

static void make_like(void *context, ScuTilePos pos, ScuBits *made)
{
    const Region *region = context;
    const ScuTile *selected = scu_tile_map_get(region->selection, pos);
    if (region->selection && !selected) {
        *made = scu_no_bits;
        return;
    }
    ScuDifferences scratch;
    ScuLikenessTile tile = scu_likeness_get(region->likeness, pos, &scratch);
    if (tile.range.most <= region->threshold)
        *made = scu_all_bits;
    else if (tile.range.least > region->threshold)
        *made = scu_no_bits;
    else
        SCU_KERNELS(scu_region_kernels)->within(made, tile.differences, region->threshold);

    if (selected && !scu_coverage_tile_is_full(selected))
        keep_selected(made, selected);
    ScuRect part = scu_part_of_tile(pos, region->canvas);
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        made->row[y] &= y < part.height ? UINT64_MAX >> (SCU_TILE_SIDE - part.width) : 0;
}

static bool find(Region *region, ScuLikeness *likeness, ScuRegionOptions options,
                 ScuProgress *progress, GError **error)
{
    const ScuSeed *seed = scu_likeness_seed(likeness);
    region->likeness = likeness;
    region->canvas = scu_document_rect(seed->document);
    region->threshold = (uint16_t)rint(options.threshold * SCU_FIX15_ONE);
    region->grow = options.grow;
    region->tiles = scu_tiles_touching(region->canvas);
    const ScuTileMap *selection = seed->document->selection;
    if (options.confined && options.contiguous && scu_coverage_at(selection, seed->x, seed->y) > 0)
        region->selection = selection;
    region->like = scu_bitmap_new(region->tiles, make_like, region);
    if (!options.contiguous)
        return true;

    g_autoptr(ScuProgress) stage = scu_progress_stage(progress, 0, 0.7);
    region->flooded =
        scu_flood_closing_gaps(region->like, seed->x, seed->y, options.gap, stage, error);
    if (!region->flooded)
        return false;
    region->tiles = scu_rect_intersect(region->tiles,
                                       scu_rect_grow(scu_bitmap_flooded_tiles(region->flooded), 1));
    return true;
}

static ScuBitmap *inside_of(const Region *region)
{
    return region->flooded ? region->flooded : region->like;
}

static void read_differences(const Region *region, ScuTilePos pos, ScuRimSurround *surround)
{
    ScuRect own = scu_tile_rect(pos);
    ScuRect rect = {own.x - SCU_HALO, own.y - region->grow, SCU_HALOED_SIDE,
                    own.height + 2 * region->grow};
    ScuRect tiles = scu_tiles_touching(rect);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos from = scu_nth_tile(tiles, i);
        ScuDifferences scratch;
        ScuLikenessTile tile = scu_likeness_get(region->likeness, from, &scratch);
        ScuRect part = scu_rect_intersect(scu_tile_rect(from), rect);
        uint16_t uniform[SCU_TILE_SIDE];
        for (int x = 0; x < SCU_TILE_SIDE; x++)
            uniform[x] = tile.range.least;
        for (int y = part.y; y < scu_rect_bottom(part); y++)
            memcpy(&surround->differences[y - own.y + SCU_HALO][part.x - rect.x],
                   tile.differences ? &tile.differences->value[scu_index_in_tile(part.x, y)]
                                    : uniform,
                   part.width * sizeof(uint16_t));
    }
}

/* Gives the tile's inside, or NULL if neither that nor the rim has anything. */
static const ScuBits *bits_at(const Region *region, ScuTilePos pos, ScuBits *rim)
{
    const ScuBits *inside = scu_bitmap_get(inside_of(region), pos);
    *rim = scu_no_bits;
    if (region->grow > 0 && inside != &scu_all_bits &&
        !scu_bitmap_is_flat(inside_of(region), pos, &scu_no_bits)) {
        ScuRimSurround surround;
        surround.steps = region->grow;
        surround.threshold = region->threshold;
        scu_bitmap_read_haloed(inside_of(region), pos, region->grow, surround.inside);
        read_differences(region, pos, &surround);
        SCU_KERNELS(scu_region_kernels)->grow(rim, &surround);
    }
    return inside != &scu_no_bits || memcmp(rim, &scu_no_bits, sizeof *rim) != 0 ? inside : NULL;
}

/* A bit for each aligned run of 2^coarseness bits, which is set if they all are. Each round joins
 * pairs, and closes up the gaps that this leaves. */
static uint64_t whole_cells(uint64_t bits, int coarseness)
{
    for (int round = 0; round < coarseness; round++) {
        bits &= bits >> 1 & 0x5555555555555555;
        bits = (bits | bits >> 1) & 0x3333333333333333;
        bits = (bits | bits >> 2) & 0x0f0f0f0f0f0f0f0f;
        bits = (bits | bits >> 4) & 0x00ff00ff00ff00ff;
        bits = (bits | bits >> 8) & 0x0000ffff0000ffff;
        bits = (bits | bits >> 16) & 0x00000000ffffffff;
    }
    return bits;
}

/* Adds one tile of the region to a coarse one, at that many of its own sides across and down. */
static void add_coarsely(const ScuBits *fine, int coarseness, ScuTilePos place, ScuBits *all,
                         ScuBits *any)
{
    int cell = 1 << coarseness;
    int side = SCU_TILE_SIDE >> coarseness;
    for (int y = 0; y < side; y++) {
        uint64_t in_all = UINT64_MAX;
        uint64_t in_none = UINT64_MAX;
        for (int row = y * cell; row < (y + 1) * cell; row++) {
            in_all &= fine->row[row];
            in_none &= ~fine->row[row];
        }
        all->row[place.y * side + y] |= whole_cells(in_all, coarseness) << place.x * side;
        any->row[place.y * side + y] ^= whole_cells(in_none, coarseness) << place.x * side;
    }
}

/* Like bits_at(). A coarse pixel that is only partly inside counts as rim. */
static const ScuBits *coarse_bits_at(const Region *region, ScuTilePos pos, ScuBits *inside,
                                     ScuBits *rim)
{
    int cell = 1 << region->coarseness;
    ScuRect places = {0, 0, cell, cell};
    *inside = scu_no_bits;
    *rim = scu_all_bits;
    for (size_t i = 0; i < scu_rect_area(places); i++) {
        ScuTilePos place = scu_nth_tile(places, i);
        ScuTilePos fine = {pos.x * cell + place.x, pos.y * cell + place.y};
        add_coarsely(scu_bitmap_get(inside_of(region), fine), region->coarseness, place, inside,
                     rim);
    }
    if (memcmp(inside, &scu_all_bits, sizeof *inside) == 0)
        return &scu_all_bits;
    return memcmp(rim, &scu_no_bits, sizeof *rim) == 0 ? NULL : inside;
}

static bool make_filled(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Region *region = context;
    ScuBits coarse;
    ScuBits rim;
    const ScuBits *inside = region->coarseness ? coarse_bits_at(region, entry.pos, &coarse, &rim)
                                               : bits_at(region, entry.pos, &rim);
    if (!inside || (inside == &scu_all_bits && region->solid)) {
        *made = scu_tile_ref(inside ? region->solid : entry.tile);
        return true;
    }
    const ScuPixels *pixels = scu_tile_pin(entry.tile, error);
    if (!pixels)
        return false;
    ScuDraft *draft = scu_draft_new();
    SCU_KERNELS(scu_region_kernels)
        ->drop(scu_draft_write(draft), pixels, inside, &rim, &region->paint);
    scu_tile_unpin(entry.tile);
    *made = scu_draft_freeze(draft);
    return true;
}

bool scu_region_fill(ScuLikeness *likeness, ScuRegionOptions options, ScuDocument *draft,
                     const ScuTarget *target, ScuColor color, bool recolor, ScuRect visible,
                     ScuProgress *progress, GError **error)
{
    const ScuSeed *seed = scu_likeness_seed(likeness);
    g_auto(Region) region = {.coarseness = draft->coarseness,
                             .paint = {scu_pixel_from_color(color), .recolor = recolor}};
    int x = seed->x >> draft->coarseness;
    int y = seed->y >> draft->coarseness;
    if (!scu_tile_read_pixel(scu_tile_map_get(target->tiles, scu_tile_at(x, y)), x, y,
                             &region.paint.replaced, error) ||
        !find(&region, likeness, options, progress, error))
        return false;
    if (color.a == 1 && !recolor)
        region.solid = scu_tile_new_uniform(region.paint.color);

    g_autoptr(ScuProgress) stage = scu_progress_stage(progress, 0.7, 1);
    g_autoptr(GArray) entries = scu_tile_map_grid(
        target->tiles, scu_rect_intersect(scu_coarse_rect(region.tiles, draft->coarseness),
                                          scu_tiles_touching(visible)));
    return scu_target_edit(draft, target, entries, make_filled, &region, stage, error) &&
           scu_likeness_check(likeness, error);
}

static bool make_covered(void *context, ScuTileEntry entry, ScuTile **made,
                         G_GNUC_UNUSED GError **error)
{
    const Region *region = context;
    ScuBits rim;
    const ScuBits *inside = bits_at(region, entry.pos, &rim);
    if (!inside || inside == &scu_all_bits) {
        *made = inside ? scu_coverage_tile_full() : NULL;
        return true;
    }
    ScuCoverage coverage;
    SCU_KERNELS(scu_region_kernels)->cover(&coverage, inside, &rim);
    *made = scu_coverage_tile_within(coverage.value, SCU_TILE_SIDE, entry.pos, region->canvas);
    return true;
}

bool scu_region_coverage(ScuLikeness *likeness, ScuRegionOptions options, ScuTileMap **made,
                         ScuProgress *progress, GError **error)
{
    g_auto(Region) region = {0};
    if (!find(&region, likeness, options, progress, error))
        return false;
    g_autoptr(ScuProgress) stage = scu_progress_stage(progress, 0.7, 1);
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, region.tiles);
    return scu_tile_map_make(made, entries, make_covered, &region, stage, error) &&
           scu_likeness_check(likeness, error);
}

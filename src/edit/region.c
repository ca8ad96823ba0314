#include "edit/region.h"

#include "base/progress.h"
#include "compose/blocks.h"
#include "edit/coverage.h"
#include "edit/gaps.h"
#include "edit/pixel-walk.h"
#include "edit/rim.h"
#include "edit/sample.h"
#include "edit/shapes.h"

/* Ink that differs by more than this from the ground hides what is under it. */
enum { MOST_SEE_THROUGH = SCU_FIX15_ONE - SCU_FIX15_ONE / 64 };

enum { STEEPEST_WASH = SCU_FIX15_ONE / 64 }; /* from one pixel to the next */

typedef struct {
    ScuLikeness *likeness;
    ScuRegionOptions options;
    ScuRect canvas;
    const ScuTileMap *selection; /* NULL unless it confines the flood */
    uint16_t threshold;
    ScuBitmap *like, *see_through, *even;
    ScuBitmap *outside, *outside_rim; /* of an enclosure */
    ScuBitmap *found;                 /* NULL if that is all that is like the seed */
    ScuBitmap *soft_rim;              /* may be NULL */
    ScuRect tiles;                    /* that hold it, rim and all */
    int coarseness; /* of the draft that is painted; the region itself is never coarse */
    ScuDropPaint paint;
    ScuTile *solid; /* what a tile that is all inside becomes, if it is the same for all */
} Region;

static void clear_region(Region *region)
{
    ScuBitmap *bitmaps[] = {region->like,    region->see_through, region->even,
                            region->outside, region->outside_rim, region->found,
                            region->soft_rim};
    for (size_t i = 0; i < G_N_ELEMENTS(bitmaps); i++)
        scu_bitmap_free(bitmaps[i]);
    scu_tile_unref(region->solid);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Region, clear_region)

static ScuBitmap *inside_of(const Region *region)
{
    return region->found ? region->found : region->like;
}

static ScuBits covered_bits(const ScuTile *coverage)
{
    if (!coverage || scu_coverage_tile_is_full(coverage))
        return coverage ? scu_all_bits : scu_no_bits;
    ScuCoverage scratch;
    const uint8_t *values = scu_coverage_tile_values(coverage, &scratch)->value;
    ScuBits bits = {0};
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        for (int x = 0; x < SCU_TILE_SIDE; x++)
            bits.row[y] |= (uint64_t)(values[y * SCU_TILE_SIDE + x] > 0) << x;
    }
    return bits;
}

static void make_within(const Region *region, ScuTilePos pos, uint16_t limit, ScuBits *made)
{
    const ScuTile *selected = scu_tile_map_get(region->selection, pos);
    if (region->selection && !selected) {
        *made = scu_no_bits;
        return;
    }
    scu_likeness_within(region->likeness, pos, limit, made);
    if (selected) {
        ScuBits bits = covered_bits(selected);
        scu_bits_keep(made, &bits);
    }
}

static bool has_soft_rim(const Region *region)
{
    const ScuRegionOptions *options = &region->options;
    bool is_clear = scu_likeness_color(region->likeness).channel[SCU_A] <= region->threshold;
    return options->centers || options->grow > 0 ||
           (options->grow == SCU_GROW_UNDER_SOFT_INK && is_clear);
}

static void make_like(void *context, ScuTilePos pos, ScuBits *made)
{
    const Region *region = context;
    make_within(region, pos, region->threshold, made);
    /* It will be wanted, and the differences are in the cache now. */
    if (has_soft_rim(region))
        scu_bitmap_get(region->see_through, pos);
}

static void make_see_through(void *context, ScuTilePos pos, ScuBits *made)
{
    const Region *region = context;
    make_within(region, pos, MAX(region->threshold, MOST_SEE_THROUGH), made);
}

static void make_even(void *context, ScuTilePos pos, ScuBits *made)
{
    const Region *region = context;
    ScuDifferences scratch;
    ScuLikenessTile tile = scu_likeness_get(region->likeness, pos, &scratch);
    *made = scu_all_bits;
    if (tile.differences)
        SCU_KERNELS(scu_region_kernels)->even(made, tile.differences, STEEPEST_WASH);
}

static ScuBitmap *rim_of(const Region *region, ScuBitmap *inside, ScuBitmap *centers)
{
    return scu_rim_new(
        (ScuRimSources){inside, region->like, region->see_through, region->even, centers});
}

/* Flooding */

/* Seeds the open pixels of the path, and lists the middle of each stretch of them. */
static void seed_path(const Region *region, ScuPoint from, ScuBitmap *seeds, GArray *middles)
{
    g_autoptr(GArray) stretch = g_array_new(false, false, sizeof(ScuPoint));
    for (size_t i = 0; i < region->options.path_length; from = region->options.path[i++]) {
        ScuPixelWalk walk = scu_pixel_walk(from, region->options.path[i], region->canvas);
        while (scu_pixel_walk_next(&walk)) {
            if (scu_bitmap_has(region->like, walk.x, walk.y)) {
                scu_bitmap_add(seeds, walk.x, walk.y);
                g_array_append_vals(stretch, &(ScuPoint){walk.x, walk.y}, 1);
            } else if (stretch->len > 0) {
                g_array_append_val(middles, g_array_index(stretch, ScuPoint, stretch->len / 2));
                g_array_set_size(stretch, 0);
            }
        }
    }
    if (stretch->len > 0)
        g_array_append_val(middles, g_array_index(stretch, ScuPoint, stretch->len - 1));
}

static bool flood(Region *region, ScuProgress *progress, GError **error)
{
    const ScuSeed *seed = scu_likeness_seed(region->likeness);
    g_autoptr(ScuBitmap) seeds = scu_bitmap_new(region->tiles, NULL, NULL);
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(ScuPoint));
    ScuPoint start = {seed->x + 0.5, seed->y + 0.5};
    g_array_append_val(places, start);
    seed_path(region, start, seeds, places);
    int gap = region->options.gap;
    scu_seed_with_room(seeds, region->like, (ScuPoint *)places->data, places->len, gap);
    region->found = scu_flood_closing_gaps(region->like, seeds, gap, progress, error);
    if (region->found)
        region->tiles =
            scu_rect_intersect(region->tiles, scu_rect_grow(scu_bitmap_bounds(region->found), 1));
    return region->found;
}

/* Enclosing: what is not flooded from outside */

static void make_outer_seeds(void *context, ScuTilePos pos, ScuBits *made)
{
    const Region *region = context;
    ScuBits enclosed = covered_bits(scu_tile_map_get(region->options.enclosure, pos));
    *made = *scu_bitmap_get(region->like, pos);
    scu_bits_remove(made, &enclosed);
}

static void make_enclosed(void *context, ScuTilePos pos, ScuBits *made)
{
    const Region *region = context;
    *made = *scu_bitmap_get(region->like, pos);
    scu_bits_remove(made, scu_bitmap_get(region->outside, pos));
    if (!scu_bits_equal(made, &scu_no_bits))
        scu_bits_remove(made, scu_bitmap_get(region->outside_rim, pos));
}

static bool enclose(Region *region, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuBitmap) seeds = scu_bitmap_new(region->tiles, make_outer_seeds, region);
    region->outside =
        scu_flood_closing_gaps(region->like, seeds, region->options.gap, progress, error);
    if (!region->outside)
        return false;
    region->outside_rim = rim_of(region, region->outside, NULL);
    region->found = scu_bitmap_new(region->tiles, make_enclosed, region);
    return true;
}

/* There must be room outside an enclosure for the ball that finds the gaps. */
static ScuRect tiles_around_enclosure(const ScuRegionOptions *options)
{
    ScuRect tiles = scu_tile_map_bounds(options->enclosure);
    return scu_rect_is_empty(tiles) ? tiles
                                    : scu_rect_grow(tiles, 1 + 2 * options->gap / SCU_TILE_SIDE);
}

static bool find(Region *region, ScuLikeness *likeness, ScuRegionOptions options,
                 ScuProgress *progress, GError **error)
{
    const ScuSeed *seed = scu_likeness_seed(likeness);
    region->likeness = likeness;
    region->options = options;
    region->canvas = scu_document_rect(seed->document);
    region->threshold = (uint16_t)rint(options.threshold * SCU_FIX15_ONE);
    region->tiles = scu_tiles_touching(region->canvas);
    const ScuTileMap *selection = seed->document->selection;
    if (options.encloses)
        region->tiles = scu_rect_intersect(region->tiles, tiles_around_enclosure(&options));
    else if (options.confined && options.contiguous &&
             scu_coverage_at(selection, seed->x, seed->y) > 0)
        region->selection = selection;
    region->like = scu_bitmap_new(region->tiles, make_like, region);
    region->see_through = scu_bitmap_new(region->tiles, make_see_through, region);
    region->even = scu_bitmap_new(region->tiles, make_even, region);

    g_autoptr(ScuProgress) stage = scu_progress_stage(progress, 0, 0.7);
    if (options.encloses ? !enclose(region, stage, error)
                         : options.contiguous && !flood(region, stage, error))
        return false;
    if (has_soft_rim(region))
        region->soft_rim = rim_of(region, inside_of(region), options.centers);
    return true;
}

/* The rim */

static void read_differences(const Region *region, ScuTilePos pos, ScuRimSurround *surround)
{
    ScuRect own = scu_tile_rect(pos);
    ScuRect rect = {own.x - SCU_HALO, own.y + surround->first_row - surround->steps,
                    SCU_HALOED_SIDE, surround->row_count + 2 * surround->steps};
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

/* Adds what lies up the sides of the lines. Only rows with ink that is not taken yet can gain. */
static void add_climbed(const Region *region, ScuTilePos pos, ScuBits *rim)
{
    const ScuBits *like = scu_bitmap_get(region->like, pos);
    int first = 0;
    int end = SCU_TILE_SIDE;
    while (first < end && (like->row[first] | rim->row[first]) == UINT64_MAX)
        first++;
    while (first < end && (like->row[end - 1] | rim->row[end - 1]) == UINT64_MAX)
        end--;
    if (first == end)
        return;
    ScuRimSurround surround;
    surround.steps = region->options.grow;
    surround.first_row = first;
    surround.row_count = end - first;
    surround.threshold = region->threshold;
    scu_bitmap_read_haloed(inside_of(region), pos, surround.steps, &surround.inside);
    read_differences(region, pos, &surround);
    SCU_KERNELS(scu_region_kernels)->grow(rim, &surround);
}

/* Gives the tile's inside, or NULL if neither that nor the rim has anything. */
static const ScuBits *bits_at(const Region *region, ScuTilePos pos, ScuBits *rim)
{
    const ScuBits *inside = scu_bitmap_get(inside_of(region), pos);
    *rim = region->soft_rim ? *scu_bitmap_get(region->soft_rim, pos) : scu_no_bits;
    if (region->options.grow > 0 && !region->options.centers && inside != &scu_all_bits &&
        !scu_bitmap_is_flat(inside_of(region), pos, &scu_no_bits))
        add_climbed(region, pos, rim);
    return inside != &scu_no_bits || !scu_bits_equal(rim, &scu_no_bits) ? inside : NULL;
}

/* Like bits_at(). A coarse pixel that is only partly inside counts as rim. */
static const ScuBits *coarse_bits_at(const Region *region, ScuTilePos pos, ScuBits *inside,
                                     ScuBits *rim)
{
    scu_bitmap_shrink(inside_of(region), region->coarseness, pos, inside, rim);
    if (scu_bits_equal(inside, &scu_all_bits))
        return &scu_all_bits;
    return scu_bits_equal(rim, &scu_no_bits) ? NULL : inside;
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

/* The fill's alpha alone, without its rim. */
static bool make_extent(void *context, ScuTileEntry entry, ScuTile **made,
                        G_GNUC_UNUSED GError **error)
{
    const Region *region = context;
    ScuBits rim;
    const ScuBits *inside = bits_at(region, entry.pos, &rim);
    if (!inside)
        return true;
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = memset(scu_draft_write(draft), 0, sizeof *pixels);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        if (inside->row[i / SCU_TILE_SIDE] >> i % SCU_TILE_SIDE & 1)
            pixels->plane[SCU_A][i] = region->paint.color.channel[SCU_A];
    }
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
    /* The paper has no one place. Where it is another layer's, the rim goes behind what is there.
     */
    if (seed->is_paper && seed->reference == SCU_REFERENCE_LAYER)
        region.paint.replaced = scu_likeness_color(likeness);
    if ((!seed->is_paper && !scu_tile_read_pixel(scu_tile_map_get(target->tiles, scu_tile_at(x, y)),
                                                 x, y, &region.paint.replaced, error)) ||
        !find(&region, likeness, options, progress, error))
        return false;
    if (color.a == 1 && !recolor)
        region.solid = scu_tile_new_uniform(region.paint.color);

    g_autoptr(ScuProgress) stage = scu_progress_stage(progress, 0.7, 1);
    g_autoptr(GArray) entries = scu_tile_map_grid(
        target->tiles, scu_rect_intersect(scu_rect_shrink(region.tiles, draft->coarseness),
                                          scu_tiles_touching(visible)));
    return (recolor ||
            scu_target_level_height(draft, target, entries, make_extent, &region, error)) &&
           scu_target_edit(draft, target, entries, make_filled, &region, stage, error) &&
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

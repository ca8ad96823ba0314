#include "formats/layered/stored-picture.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "compose/compose.h"
#include "document/planning.h"
#include "formats/layered/plane-kernels.h"

/* Programs that round to 8 bits after each layer drift by a few steps. */
#define TOLERANCE (6.0F / 255)
enum { STRAY_PIXELS = 16, STRAY_SHARE = 16, UNSTABLE_SHARE = 4 };

/* Tiles are compared in rounds, so that what is found does not depend on the threads. */
enum { ROUND = 256 };

typedef struct {
    ScuPlan *composed, *stored;
    ScuRect rect;
    bool matted;
    ScuTilePos tiles[ROUND];
    size_t counts[ROUND];
} Comparison;

static Comparison start_comparison(const ScuDocument *document, ScuTileMap *stored)
{
    /* Procreate stores its picture with the background colour or without. */
    ScuColor background = document->canvas.background;
    ScuPlan *theirs = scu_plan_new(background.a < 1 ? (ScuColor){0} : background);
    scu_plan_add(theirs, (ScuStep){SCU_STEP_LAYER, .how = SCU_PLAIN_BLENDING, .pixels = stored});
    ScuRect rect = scu_document_rect(document);
    return (Comparison){scu_document_plan(document, SCU_PLAN_PICTURE), theirs, rect,
                        scu_picture_is_opaque(&(ScuPicture){rect, .tiles = stored})};
}

static void clear_comparison(Comparison *comparison)
{
    scu_plan_free(comparison->composed);
    scu_plan_free(comparison->stored);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, clear_comparison)

static void clear_outside(ScuFloatPixels *picture, ScuRect part)
{
    for (int i = 0; scu_rect_area(part) < SCU_TILE_AREA && i < SCU_TILE_AREA; i++) {
        if (scu_rect_contains(part, i % SCU_TILE_SIDE, i / SCU_TILE_SIDE))
            continue;
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            picture->plane[channel][i] = 0;
    }
}

/* A threshold or a steep slope turns one step of rounding into another colour. */
static bool is_unstable(ScuBlend blend)
{
    switch (blend) {
    case SCU_BLEND_DISSOLVE:
    case SCU_BLEND_DARKER_COLOR:
    case SCU_BLEND_LIGHTER_COLOR:
    case SCU_BLEND_HARD_MIX:
    case SCU_BLEND_COLOR_BURN:
    case SCU_BLEND_COLOR_DODGE:
    case SCU_BLEND_VIVID_LIGHT:
    case SCU_BLEND_DIVIDE:
    case SCU_BLEND_HUE:
    case SCU_BLEND_SATURATION:
        return true;
    default:
        return false;
    }
}

static bool is_unstable_at(const ScuPlan *plan, ScuTilePos pos)
{
    g_autoptr(GArray) ops = g_array_new(FALSE, FALSE, sizeof(ScuOp));
    scu_plan_resolve(plan, pos, ops);
    for (guint i = 0; i < ops->len; i++) {
        if (is_unstable(g_array_index(ops, ScuOp, i).step->how.blend))
            return true;
    }
    return false;
}

static bool compare_tile(void *context, size_t index, GError **error)
{
    Comparison *comparison = context;
    ScuTilePos pos = comparison->tiles[index];
    ScuFloatPixels composed, stored;
    if (!scu_compose_tile(comparison->composed, pos, &composed, error) ||
        !scu_compose_tile(comparison->stored, pos, &stored, error))
        return false;
    ScuRect part = scu_part_of_tile(pos, comparison->rect);
    clear_outside(&composed, part);
    clear_outside(&stored, part);
    size_t count = SCU_KERNELS(scu_plane_kernels)
                       ->count_differences(&composed, &stored, comparison->matted, TOLERANCE);
    bool counts = count > scu_rect_area(part) / UNSTABLE_SHARE ||
                  (count > 0 && !is_unstable_at(comparison->composed, pos));
    comparison->counts[index] = counts ? count : 0;
    return true;
}

static bool is_all(ScuTile *tile, ScuRect part, ScuPixel wanted)
{
    const ScuPixels *pixels = scu_tile_pin(tile, NULL);
    bool same = pixels != NULL;
    for (int channel = 0; same && channel < SCU_CHANNELS; channel++) {
        for (int y = part.y; y < scu_rect_bottom(part); y++) {
            for (int x = part.x; x < scu_rect_right(part); x++)
                same &= pixels->plane[channel][scu_index_in_tile(x, y)] == wanted.channel[channel];
        }
    }
    if (pixels)
        scu_tile_unpin(tile);
    return same;
}

/* All transparent, all black or all white. */
static bool is_blank(const ScuTileMap *stored, ScuRect rect)
{
    static const ScuColor blanks[] = {{0}, {0, 0, 0, 1}, {1, 1, 1, 1}};
    ScuRect tiles = scu_tiles_touching(rect);
    bool blank = false;
    for (size_t which = 0; !blank && which < G_N_ELEMENTS(blanks); which++) {
        blank = true;
        for (size_t i = 0; blank && i < scu_rect_area(tiles); i++) {
            ScuTilePos pos = scu_nth_tile(tiles, i);
            blank = is_all(scu_tile_map_get(stored, pos), scu_part_of_tile(pos, rect),
                           scu_pixel_from_color(blanks[which]));
        }
    }
    return blank;
}

bool scu_stored_picture_compare(const ScuDocument *document, ScuTileMap *stored,
                                ScuDifferences *found, ScuProgress *progress, GError **error)
{
    g_auto(Comparison) comparison = start_comparison(document, stored);
    ScuRect tiles = scu_tiles_touching(comparison.rect);
    size_t total = scu_rect_area(tiles);
    size_t allowed = MIN(scu_rect_area(comparison.rect) / STRAY_SHARE, STRAY_PIXELS);
    *found = (ScuDifferences){0};
    for (size_t first = 0; first < total && found->pixels <= allowed; first += ROUND) {
        size_t count = MIN(total - first, ROUND);
        for (size_t i = 0; i < count; i++)
            comparison.tiles[i] = scu_nth_tile(tiles, first + i);
        if (!scu_progress_report(progress, (double)first / (double)total, error) ||
            !scu_parallel_try(count, compare_tile, &comparison, NULL, error))
            return false;
        for (size_t i = 0; i < count && found->count < SCU_MOST_DIFFERING_TILES; i++) {
            found->tiles[found->count] = comparison.tiles[i];
            found->count += comparison.counts[i] > 0;
            found->pixels += comparison.counts[i];
        }
    }
    if (found->pixels <= allowed || is_blank(stored, comparison.rect))
        *found = (ScuDifferences){0};
    return true;
}

bool scu_stored_picture_count(const ScuDocument *document, ScuTileMap *stored,
                              const ScuDifferences *where, size_t *pixels, GError **error)
{
    g_auto(Comparison) comparison = start_comparison(document, stored);
    memcpy(comparison.tiles, where->tiles, sizeof where->tiles);
    if (!scu_parallel_try(where->count, compare_tile, &comparison, NULL, error))
        return false;
    *pixels = 0;
    for (int i = 0; i < where->count; i++)
        *pixels += comparison.counts[i];
    return true;
}

#include "store/miniature.h"

#include "base/mix.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "compose/changes.h"
#include "compose/compose.h"
#include "compose/shrink.h"
#include "tile/codec.h"
#include "tile/convert.h"

/* Tiles of single layers that a thread composes in one slice. */
enum { SLICE = 512 };

int scu_miniature_coarseness(const ScuCanvas *canvas)
{
    int coarseness = 0;
    while (MAX(canvas->width, canvas->height) > SCU_MINIATURE_SIDE << coarseness)
        coarseness++;
    return coarseness;
}

ScuRect scu_miniature_rect(const ScuCanvas *canvas)
{
    int coarseness = scu_miniature_coarseness(canvas);
    return (ScuRect){0, 0, ((canvas->width - 1) >> coarseness) + 1,
                     ((canvas->height - 1) >> coarseness) + 1};
}

void scu_miniature_clear(ScuMiniature *miniature)
{
    g_clear_pointer(&miniature->plan, scu_plan_free);
    g_clear_pointer(&miniature->document, scu_document_unref);
    g_clear_pointer(&miniature->tiles, scu_tile_map_unref);
    g_clear_pointer(&miniature->stale, g_array_unref);
}

void scu_miniature_set(ScuMiniature *miniature, const ScuDocument *document,
                       const ScuTileMap *tiles)
{
    g_auto(ScuMiniature) old G_GNUC_UNUSED = *miniature;
    *miniature = (ScuMiniature){scu_document_ref(document), scu_tile_map_ref(tiles)};
}

static bool have_same_canvas(const ScuCanvas *a, const ScuCanvas *b)
{
    return scu_fields_equal(scu_canvas_fields, a, b);
}

static ScuTileMap *background_tiles(const ScuCanvas *canvas)
{
    ScuDraft *draft = scu_draft_new();
    scu_convert()->fill(scu_draft_write(draft), scu_pixel_from_color(canvas->background));
    scu_pixels_round_to_8_bits(scu_draft_write(draft));
    g_autoptr(ScuTile) background = scu_draft_freeze(draft);
    ScuRect tiles = scu_tiles_touching(scu_miniature_rect(canvas));
    ScuTileMap *map = NULL;
    for (size_t i = 0; i < scu_rect_area(tiles); i++)
        scu_tile_map_set(&map, scu_nth_tile(tiles, i), scu_tile_ref(background));
    return map;
}

static ScuPlan *plan_of(const ScuDocument *document)
{
    return scu_document_zoomed_plan(document, SCU_PLAN_PICTURE,
                                    ldexp(1, -scu_miniature_coarseness(&document->canvas)));
}

void scu_miniature_aim(ScuMiniature *miniature, const ScuDocument *document)
{
    if (document == miniature->document)
        return;
    g_autoptr(ScuDocument) old = g_steal_pointer(&miniature->document);
    g_autoptr(GArray) unfinished = g_steal_pointer(&miniature->stale);
    g_autoptr(ScuPlan) old_plan = g_steal_pointer(&miniature->plan);
    g_autoptr(ScuPlan) plan = plan_of(document);
    ScuRect tiles = scu_tiles_touching(scu_document_rect(document));
    g_autoptr(ScuTileMap) stale = NULL;
    if (old && have_same_canvas(&old->canvas, &document->canvas)) {
        old_plan = old_plan ? old_plan : plan_of(old);
        scu_plans_add_changes(&stale, old_plan, plan, tiles);
        for (guint i = 0; unfinished && i < unfinished->len; i++)
            scu_tile_map_set(&stale, g_array_index(unfinished, ScuTileEntry, i).pos,
                             scu_coverage_tile_full());
    } else {
        scu_tile_map_replace(&miniature->tiles, background_tiles(&document->canvas));
        for (guint i = 0; i < plan->steps->len; i++)
            scu_tile_map_add_all(&stale, g_array_index(plan->steps, ScuStep, i).pixels);
        for (size_t i = 0; scu_plan_adjusts_background(plan) && i < scu_rect_area(tiles); i++)
            scu_tile_map_set(&stale, scu_nth_tile(tiles, i), scu_coverage_tile_full());
    }
    miniature->document = scu_document_ref(document);
    miniature->stale = scu_tile_map_list(stale, tiles);
    if (miniature->stale->len == 0)
        g_clear_pointer(&miniature->stale, g_array_unref);
    else
        miniature->plan = g_steal_pointer(&plan);
}

/* Composing */

typedef struct {
    ScuFloatPixels picture;
    uint64_t signature; /* of the flat colours that made the picture, or 0 */
    GArray *ops;
} Scratch;

typedef struct {
    const ScuPlan *plan;
    ScuRect canvas;
    int coarseness;
    const ScuTileEntry *entries;
    ScuPixels **targets; /* for each of those */
    Scratch *scratch[SCU_MAX_THREADS];
} Slice;

/* Not 0 if the ops give one colour, and then the same for the same colour. A large canvas is mostly
 * such tiles. */
static uint64_t flat_signature(const GArray *ops)
{
    uint64_t signature = 1;
    for (guint i = 0; i < ops->len; i++) {
        const ScuOp *op = &g_array_index(ops, ScuOp, i);
        union {
            ScuPixel pixel;
            double opacity;
            uint64_t bits;
        } colour, strength = {.opacity = op->opacity};
        if (op->mask || op->step->how.blend == SCU_BLEND_DISSOLVE ||
            !scu_tile_is_uniform(op->tile, &colour.pixel))
            return 0;
        signature =
            scu_mix(scu_mix(scu_mix(signature, (uintptr_t)op->step), colour.bits), strength.bits);
    }
    return signature;
}

static bool shrink_one(void *context, size_t index, GError **error)
{
    Slice *slice = context;
    Scratch **scratch = &slice->scratch[scu_worker()];
    if (!*scratch) {
        *scratch = g_aligned_alloc(1, sizeof(Scratch), alignof(Scratch));
        (*scratch)->signature = 0;
        (*scratch)->ops = g_array_new(false, false, sizeof(ScuOp));
    }
    ScuTilePos pos = slice->entries[index].pos;
    GArray *ops = (*scratch)->ops;
    scu_plan_resolve(slice->plan, pos, ops);
    uint64_t signature = flat_signature(ops);
    if (signature == 0 || signature != (*scratch)->signature) {
        (*scratch)->signature = signature;
        if (!scu_compose_ops((const ScuOp *)ops->data, ops->len, pos, &slice->plan->background,
                             &(*scratch)->picture, error))
            return false;
    }
    scu_shrink_tile(slice->targets[index], &(*scratch)->picture, signature != 0, pos, slice->canvas,
                    slice->coarseness);
    return true;
}

/* One of the miniature's tiles, while a slice is written to it. */
typedef struct {
    ScuTilePos pos;
    ScuDraft *draft;
} Patch;

static void clear_patch(void *patch)
{
    scu_draft_discard(((Patch *)patch)->draft);
}

/* The entries of one miniature tile need not be next to each other, but they are close. */
static ScuPixels *target_for(ScuMiniature *miniature, GArray *patches, ScuTilePos pos,
                             GError **error)
{
    for (guint i = patches->len; i-- > 0;) {
        Patch *patch = &g_array_index(patches, Patch, i);
        if (patch->pos.x == pos.x && patch->pos.y == pos.y)
            return scu_draft_write(patch->draft);
    }
    Patch patch = {pos, scu_draft_copy(scu_tile_map_get(miniature->tiles, pos), error)};
    if (!patch.draft)
        return NULL;
    g_array_append_val(patches, patch);
    return scu_draft_write(patch.draft);
}

static void keep_patch(ScuMiniature *miniature, Patch *patch)
{
    ScuPixels *pixels = scu_draft_write(patch->draft);
    scu_pixels_round_to_8_bits(pixels);
    ScuTile *old = scu_tile_map_get(miniature->tiles, patch->pos);
    const ScuPixels *old_pixels = scu_tile_pin(old, NULL);
    bool same = old_pixels && memcmp(old_pixels->plane, pixels->plane, sizeof pixels->plane) == 0;
    if (old_pixels)
        scu_tile_unpin(old);
    if (!same)
        scu_tile_map_set(&miniature->tiles, patch->pos,
                         scu_draft_freeze(g_steal_pointer(&patch->draft)));
}

bool scu_miniature_work(ScuMiniature *miniature, GError **error)
{
    GArray *stale = miniature->stale;
    if (!stale)
        return true;
    const ScuPlan *plan = miniature->plan;
    guint count = MIN(stale->len, scu_thread_count() * MAX(SLICE / (plan->steps->len + 1), 8));
    g_autofree ScuPixels **targets = g_new(ScuPixels *, count);
    Slice slice = {plan, scu_document_rect(miniature->document),
                   scu_miniature_coarseness(&miniature->document->canvas),
                   &g_array_index(stale, ScuTileEntry, stale->len - count), targets};
    g_autoptr(GArray) patches = g_array_new(false, false, sizeof(Patch));
    g_array_set_clear_func(patches, clear_patch);
    for (guint i = 0; i < count; i++) {
        ScuTilePos pos = slice.entries[i].pos;
        pos = (ScuTilePos){pos.x >> slice.coarseness, pos.y >> slice.coarseness};
        targets[i] = target_for(miniature, patches, pos, error);
        if (!targets[i])
            return false;
    }

    bool ok = scu_parallel_try(count, shrink_one, &slice, NULL, error);
    for (int i = 0; i < SCU_MAX_THREADS; i++) {
        if (slice.scratch[i])
            g_array_unref(slice.scratch[i]->ops);
        g_aligned_free(slice.scratch[i]);
    }
    if (!ok)
        return false;
    for (guint i = 0; i < patches->len; i++)
        keep_patch(miniature, &g_array_index(patches, Patch, i));
    g_array_set_size(stale, stale->len - count);
    if (stale->len == 0) {
        g_clear_pointer(&miniature->stale, g_array_unref);
        g_clear_pointer(&miniature->plan, scu_plan_free);
    }
    return true;
}

bool scu_miniature_finish(ScuMiniature *miniature, ScuProgress *progress, GError **error)
{
    double total = miniature->stale ? miniature->stale->len : 0;
    while (miniature->stale) {
        if (!scu_progress_report(progress, 1 - miniature->stale->len / total, error) ||
            !scu_miniature_work(miniature, error))
            return false;
    }
    return true;
}

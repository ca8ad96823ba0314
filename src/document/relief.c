#include "document/relief.h"

#include "compose/compose.h"
#include "compose/derived.h"
#include "document/blending-options.h"
#include "document/layer-effects.h"
#include "document/light.h"
#include "document/planning.h"
#include "document/relief-kernels.h"

bool scu_layer_has_height(const ScuLayer *layer)
{
    bool has_height = layer->height;
    for (int i = 0; !has_height && i < scu_layer_child_count(layer); i++)
        has_height = scu_layer_has_height(scu_layer_child(layer, i));
    return has_height;
}

ScuLayer *scu_layer_without_height(const ScuLayer *layer)
{
    if (!scu_layer_has_height(layer))
        return scu_layer_ref(layer);
    ScuLayer *flat = scu_layer_copy_childless(layer);
    scu_tile_map_replace(&flat->height, NULL);
    /* Its pictures differ from the canvas's, which they must not displace. */
    scu_derived_cache_unref(flat->derived);
    flat->derived = scu_derived_cache_new();
    for (int i = 0; i < scu_layer_child_count(layer); i++)
        scu_layer_insert_child(flat, -1, scu_layer_without_height(scu_layer_child(layer, i)));
    return flat;
}

ScuDocument *scu_document_without_height(const ScuDocument *document)
{
    ScuDocument *flat = scu_document_copy(document);
    scu_layer_unref(flat->root);
    flat->root = scu_layer_without_height(document->root);
    return flat;
}

/* Runs a kernel on a copy of a tile of heights and two other tiles. */
static bool rework(ScuTile *height, ScuTile *first, ScuTile *second, ScuHeightKernel kernel,
                   ScuTile **made, GError **error)
{
    g_autoptr(ScuDraft) draft = scu_draft_copy(height, error);
    const ScuPixels *first_pixels = draft ? scu_tile_pin(first, error) : NULL;
    const ScuPixels *second_pixels = first_pixels ? scu_tile_pin(second, error) : NULL;
    if (second_pixels) {
        bool changed = kernel(scu_draft_write(draft), first_pixels, second_pixels);
        *made = changed ? scu_draft_freeze(g_steal_pointer(&draft)) : scu_tile_ref(height);
        scu_tile_unpin(second);
    }
    if (first_pixels)
        scu_tile_unpin(first);
    return second_pixels;
}

typedef struct {
    const ScuTileMap *height, *now;
} Following;

static bool follow_tile(void *context, ScuTileEntry before, ScuTile **made, GError **error)
{
    const Following *following = context;
    ScuTile *height = scu_tile_map_get(following->height, before.pos);
    ScuTile *now = scu_tile_map_get(following->now, before.pos);
    if (height && now && !scu_tile_is_opaque(now))
        return rework(height, before.tile, now, SCU_KERNELS(scu_relief_kernels)->follow, made,
                      error);
    *made = now ? scu_tile_ref(height) : NULL;
    return true;
}

bool scu_height_follow_paint(ScuDocument *draft, const ScuTarget *target, GError **error)
{
    if (target->is_mask || !scu_document_find(draft, target->layer)->height)
        return true;
    ScuLayer *layer = scu_document_edit_layer(draft, target->layer);
    g_autoptr(ScuTileMap) replaced = scu_tile_map_without(target->tiles, layer->pixels);
    g_autoptr(GArray) entries = scu_tile_map_list(replaced, SCU_ALL_TILES);
    g_autoptr(ScuTileMap) height = scu_tile_map_ref(layer->height);
    return scu_tile_map_make(&layer->height, entries, follow_tile,
                             &(Following){height, layer->pixels}, NULL, error);
}

bool scu_height_cover(ScuTile *height, ScuTile *paint, ScuTile **made, GError **error)
{
    *made = NULL;
    return !height || (paint && scu_tile_is_opaque(paint)) ||
           rework(height, paint, NULL, SCU_KERNELS(scu_relief_kernels)->cover, made, error);
}

/* Merging */

bool scu_compose_children(const ScuDocument *document, const ScuLayer *group, ScuTileMap **paint,
                          ScuProgress *progress, GError **error)
{
    g_autoptr(ScuPlan) plan = scu_document_blank_plan(document);
    scu_plan_add_children(plan, group);
    return scu_compose_map(plan, SCU_ALL_TILES, paint, progress, error);
}

/* Replaces heights with the share of them that a layer's mask and an opacity let show. */
static bool fade(ScuTileMap **height, const ScuLayer *layer, float opacity, GError **error)
{
    if (!*height)
        return true;
    ScuBlending own = scu_layer_blending(layer), how = SCU_PLAIN_BLENDING;
    how.opacity = opacity;
    how.mask_unpainted = own.mask_unpainted;
    how.mask_density = own.mask_density;
    g_autoptr(ScuTileMap) whole = g_steal_pointer(height);
    g_autoptr(ScuPlan) plan = scu_plan_new((ScuColor){0});
    ScuStep step = scu_plan_masked_step(plan, SCU_STEP_LAYER, how, layer);
    step.pixels = whole;
    scu_plan_add(plan, step);
    return scu_compose_map(plan, SCU_ALL_TILES, height, NULL, error);
}

bool scu_height_apply_mask(ScuLayer *layer, GError **error)
{
    return fade(&layer->height, layer, 1, error);
}

static bool is_plain_paint(const ScuLayer *group)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        ScuBlend blend = layer->props.blend;
        bool plain = (blend == SCU_BLEND_NORMAL || blend == SCU_BLEND_PASS_THROUGH) &&
                     layer->kind != SCU_LAYER_ADJUSTMENT && !layer->props.clip &&
                     !scu_layer_shows_effects(layer) && !scu_layer_has_blending_options(layer);
        if (layer->props.visible && !(plain && is_plain_paint(layer)))
            return false;
    }
    return true;
}

static void draw_buried(G_GNUC_UNUSED const void *settings, const ScuNeighborhood *source,
                        ScuPixels *pixels)
{
    SCU_KERNELS(scu_relief_kernels)->bury(source, pixels);
}

typedef struct {
    const ScuTileMap *lower, *cover, *buried, *upper;
} Stacking;

static bool stack_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Stacking *stacking = context;
    ScuTile *lower = scu_tile_map_get(stacking->lower, entry.pos);
    if (lower && scu_tile_map_get(stacking->cover, entry.pos))
        lower = scu_tile_map_get(stacking->buried, entry.pos);
    return rework(scu_tile_map_get(stacking->upper, entry.pos), lower, NULL,
                  SCU_KERNELS(scu_relief_kernels)->add, made, error);
}

/* A layer hid the ridges under it, so those are smoothed away. Their mean height stays, or its
 * paint would lie in a pit. */
static bool stack_layer(ScuTileMap **height, const ScuLayer *layer, const ScuTileMap *own,
                        GError **error)
{
    static const ScuDerivationKind burial = {.draw = draw_buried};
    g_autoptr(ScuLayer) flat = scu_layer_without_height(layer);
    g_autoptr(ScuPlan) plan = scu_plan_new((ScuColor){0});
    scu_plan_add_layers(plan, (const ScuLayer *[]){flat}, 1);
    g_autoptr(ScuTileMap) lower = scu_tile_map_ref(*height), cover = NULL;
    if (!scu_compose_map(plan, scu_tile_map_bounds(lower), &cover, NULL, error))
        return false;
    g_autoptr(ScuDerivedCache) cache = scu_derived_cache_new();
    g_autoptr(ScuTileMap) buried =
        scu_derive_on(cache, 0, lower, cover, (ScuDerivation){&burial, .reach = SCU_RELIEF_REACH});
    g_autoptr(ScuTileMap) changing = scu_tile_map_ref(cover);
    scu_tile_map_add_all(&changing, own);
    g_autoptr(GArray) entries = scu_tile_map_list(changing, SCU_ALL_TILES);
    return scu_tile_map_make(height, entries, stack_tile, &(Stacking){lower, cover, buried, own},
                             NULL, error);
}

static bool stack_children(const ScuLayer *group, ScuTileMap **height, ScuLayer *merged,
                           GError **error)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (!layer->props.visible)
            continue;
        if (layer->height)
            scu_layer_set_light(merged, scu_layer_light(layer));
        g_autoptr(ScuTileMap) own = scu_tile_map_ref(layer->height);
        float opacity = (float)(layer->props.opacity * layer->props.fill_opacity);
        if (!stack_children(layer, &own, merged, error) || !fade(&own, layer, opacity, error))
            return false;
        if (!*height)
            *height = g_steal_pointer(&own);
        else if (!stack_layer(height, layer, own, error))
            return false;
    }
    return true;
}

typedef struct {
    const ScuLight *light;
    const ScuTileMap *height, *picture;
    ScuMatchKernel kernel;
} Matching;

static bool match_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    enum { AROUND = 9, PICTURE = AROUND, INPUTS };
    const Matching *matching = context;
    ScuRect around = {entry.pos.x - 1, entry.pos.y - 1, 3, 3};
    ScuTile *tiles[INPUTS] = {[PICTURE] = scu_tile_map_get(matching->picture, entry.pos)};
    bool is_lit = false;
    for (int i = 0; i < AROUND; i++) {
        tiles[i] = scu_tile_map_get(matching->height, scu_nth_tile(around, i));
        is_lit |= tiles[i] != NULL;
    }
    if (!is_lit || !tiles[PICTURE]) {
        *made = scu_tile_ref(entry.tile);
        return true;
    }

    g_autoptr(ScuDraft) draft = scu_draft_copy(entry.tile, error);
    const ScuPixels *pixels[INPUTS];
    int pinned = 0;
    while (draft && pinned < INPUTS && (pixels[pinned] = scu_tile_pin(tiles[pinned], error)))
        pinned++;
    bool ok = pinned == INPUTS;
    if (ok) {
        ScuNeighborhood source = {entry.pos, pixels[PICTURE], around, pixels};
        bool changed = matching->kernel(matching->light, &source, scu_draft_write(draft));
        *made = changed ? scu_draft_freeze(g_steal_pointer(&draft)) : scu_tile_ref(entry.tile);
    }
    while (pinned > 0)
        scu_tile_unpin(tiles[--pinned]);
    return ok;
}

static bool match(ScuTileMap **plane, const ScuLayer *layer, const ScuTileMap *picture,
                  ScuMatchKernel kernel, GError **error)
{
    g_autoptr(ScuTileMap) height = scu_tile_map_ref(layer->height);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(*plane);
    g_autoptr(GArray) entries = scu_tile_map_list(before, SCU_ALL_TILES);
    return scu_tile_map_make(plane, entries, match_tile,
                             &(Matching){scu_layer_light(layer), height, picture, kernel}, NULL,
                             error);
}

/* Stacked heights catch the light differently, so the colours and gloss there make up for that. */
static bool keep_picture(const ScuDocument *document, const ScuLayer *parts, ScuLayer *merged,
                         GError **error)
{
    if (!merged->height || scu_layer_light(merged)->depth == 0)
        return true;
    g_autoptr(ScuTileMap) picture = NULL;
    const ScuReliefKernels *kernels = SCU_KERNELS(scu_relief_kernels);
    return scu_compose_children(document, parts, &picture, NULL, error) &&
           match(&merged->height, merged, picture, kernels->dull, error) &&
           match(&merged->pixels, merged, picture, kernels->unlight, error);
}

bool scu_merge_thick_paint(const ScuDocument *document, const ScuLayer *parts, ScuLayer *merged,
                           ScuProgress *progress, GError **error)
{
    if (!scu_layer_has_height(parts) || !is_plain_paint(parts))
        return scu_compose_children(document, parts, &merged->pixels, progress, error);
    g_autoptr(ScuLayer) unlit = scu_layer_without_height(parts);
    return stack_children(parts, &merged->height, merged, error) &&
           scu_compose_children(document, unlit, &merged->pixels, progress, error) &&
           keep_picture(document, parts, merged, error);
}

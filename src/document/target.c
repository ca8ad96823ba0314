#include "document/target.h"

#include "base/error.h"
#include "compose/compose.h"
#include "document/adjustment-layer.h"
#include "document/limit-kernels.h"
#include "document/live-layer.h"
#include "document/relief.h"
#include "document/selection.h"

static ScuTarget target_of(const ScuLayer *layer, bool is_mask)
{
    return (ScuTarget){layer->id, is_mask, !is_mask && layer->props.alpha_lock,
                       is_mask ? layer->mask : layer->pixels};
}

bool scu_paint_goes_to_mask(const ScuDocument *document, const ScuLayer *layer)
{
    return scu_layer_is_described(layer) ||
           (document->mask_active && layer->id == document->active);
}

bool scu_target_find(const ScuDocument *document, ScuLayerId layer, ScuTarget *target,
                     GError **error)
{
    if (!scu_document_check_unlocked(document, layer, error))
        return false;
    const ScuLayer *found = scu_document_find(document, layer);
    bool is_mask = scu_paint_goes_to_mask(document, found);
    if (!is_mask && !scu_layer_holds_paint(found))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" is a group: choose one of its layers, or its mask",
                        found->props.name);
    *target = target_of(found, is_mask);
    return true;
}

static void add_paint_targets(GArray *targets, const ScuLayer *layer)
{
    if (scu_layer_holds_paint(layer))
        g_array_append_vals(targets, (ScuTarget[]){target_of(layer, false)}, 1);
    for (int i = 0; i < scu_layer_child_count(layer); i++)
        add_paint_targets(targets, scu_layer_child(layer, i));
}

GArray *scu_targets_find(const ScuDocument *document, const GArray *layers, GError **error)
{
    g_autoptr(GArray) ids = scu_document_outermost(document, layers);
    g_autoptr(GArray) targets = g_array_new(false, false, sizeof(ScuTarget));
    for (guint i = 0; i < ids->len; i++) {
        const ScuLayer *layer = scu_document_find(document, g_array_index(ids, ScuLayerId, i));
        bool is_mask = ids->len == 1 && scu_paint_goes_to_mask(document, layer);
        if (is_mask ? !scu_document_check_unlocked(document, layer->id, error)
                    : !scu_document_check_all_unlocked(document, layer->id, error))
            return NULL;
        if (is_mask)
            g_array_append_vals(targets, (ScuTarget[]){target_of(layer, true)}, 1);
        else
            add_paint_targets(targets, layer);
    }
    return g_steal_pointer(&targets);
}

ScuTileMap **scu_target_tiles(ScuDocument *draft, const ScuTarget *target)
{
    ScuLayer *layer = scu_document_edit_layer(draft, target->layer);
    if (target->is_mask && !layer->props.has_mask) {
        layer->props.has_mask = true;
        draft->mask_active |= layer->id == draft->active;
    }
    return target->is_mask ? &layer->mask : &layer->pixels;
}

typedef struct {
    const ScuDocument *document;
    bool alpha_lock;
    bool lays; /* the maker gives paint to lay over the tile, not the tile itself */
    ScuTileMaker maker;
    void *context;
} Edit;

/* NULL for `coverage` is all of the tile. */
static bool hold_back(ScuTile *before, ScuTile *after, bool keep_alpha, const ScuCoverage *coverage,
                      ScuTile **made, GError **error)
{
    g_autoptr(ScuDraft) draft = scu_draft_copy(after, error);
    const ScuPixels *was = draft ? scu_tile_pin(before, error) : NULL;
    if (!was)
        return false;
    ScuPixels *pixels = scu_draft_write(draft);
    if (keep_alpha)
        SCU_KERNELS(scu_limit_kernels)->to_alpha(pixels, was, pixels);
    if (coverage)
        scu_selection_limit(pixels, was, pixels, coverage, 0, SCU_TILE_SIDE);
    scu_tile_unpin(before);
    *made = scu_draft_freeze(g_steal_pointer(&draft));
    return true;
}

static bool edit_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Edit *edit = context;
    g_autoptr(ScuTile) coverage = scu_selection_coverage(edit->document, entry.pos);
    if (!coverage || (edit->alpha_lock && !entry.tile)) {
        *made = scu_tile_ref(entry.tile);
        return true;
    }

    g_autoptr(ScuTile) after = NULL;
    if (!edit->maker(edit->context, entry, &after, error))
        return false;
    if (edit->lays) {
        g_autoptr(ScuTile) paint = g_steal_pointer(&after);
        ScuBlending how = SCU_PLAIN_BLENDING;
        how.atop = edit->alpha_lock;
        if (!scu_compose_pair(entry.tile, paint, how, entry.pos, &after, error))
            return false;
    }

    bool keep_alpha = edit->alpha_lock && !edit->lays;
    bool whole = scu_coverage_tile_is_full(coverage);
    if (after == entry.tile || (whole && !keep_alpha)) {
        *made = g_steal_pointer(&after);
        return true;
    }
    ScuCoverage scratch;
    return hold_back(entry.tile, after, keep_alpha,
                     whole ? NULL : scu_coverage_tile_values(coverage, &scratch), made, error);
}

static bool run_edit(ScuDocument *draft, const ScuTarget *target, const GArray *entries, Edit edit,
                     ScuProgress *progress, GError **error)
{
    edit.document = draft;
    edit.alpha_lock = target->alpha_lock;
    return scu_tile_map_make(scu_target_tiles(draft, target), entries, edit_tile, &edit, progress,
                             error);
}

bool scu_target_edit(ScuDocument *draft, const ScuTarget *target, const GArray *entries,
                     ScuTileMaker editor, void *context, ScuProgress *progress, GError **error)
{
    /* A draft's own map would be changed in place. */
    const ScuLayer *layer = scu_document_find(draft, target->layer);
    g_autoptr(ScuTileMap) before = layer->height ? scu_tile_map_ref(layer->pixels) : NULL;
    return run_edit(draft, target, entries, (Edit){.maker = editor, .context = context}, progress,
                    error) &&
           scu_height_follow_paint(
               draft, &(ScuTarget){target->layer, target->is_mask, .tiles = before}, error);
}

bool scu_target_edit_height(const ScuDocument *document, ScuTileMap **height, const GArray *entries,
                            ScuTileMaker editor, void *context, GError **error)
{
    Edit edit = {document, .maker = editor, .context = context};
    return scu_tile_map_make(height, entries, edit_tile, &edit, NULL, error);
}

typedef struct {
    ScuTileMaker source;
    void *context;
    const ScuTileMap *tiles;
} Covering;

static bool cover_height(void *context, ScuTileEntry height, ScuTile **made, GError **error)
{
    const Covering *covering = context;
    ScuTileEntry under = {height.pos, scu_tile_map_get(covering->tiles, height.pos)};
    g_autoptr(ScuTile) paint = NULL;
    return covering->source(covering->context, under, &paint, error) &&
           scu_height_cover(height.tile, paint, made, error);
}

bool scu_target_level_height(ScuDocument *draft, const ScuTarget *target, const GArray *entries,
                             ScuTileMaker source, void *context, GError **error)
{
    ScuLayer *layer = scu_document_edit_layer(draft, target->layer);
    if (target->is_mask || !layer->height)
        return true;
    g_autoptr(GArray) heights = g_array_new(false, false, sizeof(ScuTileEntry));
    for (guint i = 0; i < entries->len; i++) {
        ScuTilePos pos = g_array_index(entries, ScuTileEntry, i).pos;
        ScuTileEntry height = {pos, scu_tile_map_get(layer->height, pos)};
        if (height.tile)
            g_array_append_val(heights, height);
    }
    return scu_target_edit_height(draft, &layer->height, heights, cover_height,
                                  &(Covering){source, context, target->tiles}, error);
}

bool scu_target_lay(ScuDocument *draft, const ScuTarget *target, const GArray *entries,
                    ScuTileMaker source, void *context, ScuProgress *progress, GError **error)
{
    Edit edit = {.lays = true, .maker = source, .context = context};
    return scu_target_level_height(draft, target, entries, source, context, error) &&
           run_edit(draft, target, entries, edit, progress, error);
}

static bool share_from(void *map, ScuTileEntry entry, ScuTile **made, G_GNUC_UNUSED GError **error)
{
    *made = scu_tile_ref(scu_tile_map_get(map, entry.pos));
    return true;
}

bool scu_target_lay_map(ScuDocument *draft, const ScuTarget *target, const ScuTileMap *paint,
                        ScuProgress *progress, GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_grid(target->tiles, scu_tile_map_bounds(paint));
    return scu_target_lay(draft, target, entries, share_from, (void *)paint, progress, error);
}

static bool share_tile(void *tile, G_GNUC_UNUSED ScuTileEntry entry, ScuTile **made,
                       G_GNUC_UNUSED GError **error)
{
    *made = scu_tile_ref(tile);
    return true;
}

bool scu_target_fill(ScuDocument *draft, const ScuTarget *target, ScuColor color,
                     ScuProgress *progress, GError **error)
{
    g_autoptr(ScuTile) paint = scu_tile_new_uniform(scu_pixel_from_color(color));
    ScuRect canvas = scu_tiles_touching(scu_document_rect(draft));
    g_autoptr(GArray) entries = draft->has_selection ? scu_tile_map_list(draft->selection, canvas)
                                                     : scu_tile_map_grid(NULL, canvas);
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry *entry = &g_array_index(entries, ScuTileEntry, i);
        entry->tile = scu_tile_map_get(target->tiles, entry->pos);
    }
    return scu_target_lay(draft, target, entries, share_tile, paint, progress, error);
}

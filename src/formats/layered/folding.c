#include "formats/layered/folding.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "compose/compose.h"
#include "document/planning.h"
#include "tile/convert.h"

/* The floats, a batch and the result take as much memory as a few layers. */
enum { FEW_LAYERS = 6, SMALL_FILE_PIXELS = 1 << 26, BATCH_PIXELS = 1 << 24 };

typedef struct {
    ScuRect tiles;          /* of the canvas */
    ScuFloatPixels **sums;  /* the picture so far at each; NULL where only the background shows */
    GHashTable *source_for; /* each map's */

    /* The batch. */
    GArray *sources;
    uint64_t pixels;
    const ScuPlan *plan;
    const GArray *painted;
} Folding;

bool scu_folding_pays(const ScuAssembly *assembly)
{
    const ScuDocument *document = assembly->document;
    double backing = document->canvas.background.a; /* which must not show twice */
    return assembly->deferred_pixels > SMALL_FILE_PIXELS && (backing == 0 || backing == 1) &&
           assembly->deferred_pixels >=
               (uint64_t)FEW_LAYERS * scu_rect_area(scu_document_rect(document));
}

static ScuFloatPixels **sum_at(const Folding *folding, ScuTilePos pos)
{
    return &folding->sums[(size_t)pos.y * folding->tiles.width + pos.x];
}

static void gather(Folding *folding, const ScuLayer *layer)
{
    if (!layer->props.visible)
        return;
    const void *maps[] = {&layer->pixels, &layer->mask};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        const ScuDeferred *source = g_hash_table_lookup(folding->source_for, maps[i]);
        if (source) {
            g_array_append_vals(folding->sources, source, 1);
            folding->pixels += source->pixels;
        }
    }
    for (int i = 0; i < scu_layer_child_count(layer); i++)
        gather(folding, scu_layer_child(layer, i));
}

static bool blend_tile(void *context, size_t index, GError **error)
{
    const Folding *folding = context;
    ScuTilePos pos = g_array_index(folding->painted, ScuTileEntry, index).pos;
    ScuFloatPixels **sum = sum_at(folding, pos);
    const ScuColor *background = *sum ? NULL : &folding->plan->background;
    if (!*sum)
        *sum = g_aligned_alloc(1, sizeof **sum, alignof(ScuFloatPixels));
    g_autoptr(GArray) ops = g_array_new(FALSE, FALSE, sizeof(ScuOp));
    scu_plan_resolve(folding->plan, pos, ops);
    return scu_compose_ops((const ScuOp *)ops->data, ops->len, pos, background, *sum, error);
}

static bool blend_batch(Folding *folding, const ScuDocument *document, int first, int end,
                        GError **error)
{
    g_autoptr(ScuPlan) plan = scu_document_blank_plan(document);
    plan->background = document->canvas.background;
    scu_plan_add_layers(plan, (const ScuLayer **)document->root->children->pdata + first,
                        end - first);
    g_autoptr(GArray) painted = scu_plan_adjusts(plan)
                                    ? scu_tile_map_grid(NULL, folding->tiles)
                                    : scu_plan_painted_tiles(plan, folding->tiles);
    folding->plan = plan;
    folding->painted = painted;
    bool done = scu_parallel_try(painted->len, blend_tile, folding, NULL, error);
    for (guint i = 0; i < folding->sources->len; i++)
        scu_tile_map_replace(scu_deferred_at(folding->sources, i)->tiles, NULL);
    return done;
}

static bool round_tile(void *context, ScuTileEntry entry, ScuTile **made,
                       G_GNUC_UNUSED GError **error)
{
    ScuFloatPixels **sum = sum_at(context, entry.pos);
    *made = NULL;
    if (*sum) {
        ScuDraft *draft = scu_draft_new();
        scu_convert()->to_fix15(scu_draft_write(draft), *sum);
        *made = scu_draft_freeze(draft);
    }
    return true;
}

static bool blend_all(Folding *folding, ScuAssembly *assembly, const ScuDecoders *decoders,
                      ScuProgress *progress, GError **error)
{
    const ScuLayer *root = assembly->document->root;
    int count = scu_layer_child_count(root);
    for (int first = 0, end = 0; first < count; first = end) {
        g_array_set_size(folding->sources, 0);
        folding->pixels = 0;
        /* Some formats need a layer for each core. A base stays with what is clipped to it. */
        while (end < count &&
               (folding->pixels < BATCH_PIXELS || (int)folding->sources->len < scu_thread_count() ||
                scu_layer_child(root, end)->props.clip))
            gather(folding, scu_layer_child(root, end++));
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, (double)first / count, (double)end / count);
        if (!decoders->layers(decoders->context, folding->sources, stage, error) ||
            !blend_batch(folding, assembly->document, first, end, error))
            return false;
    }
    return true;
}

bool scu_fold(ScuAssembly *assembly, const ScuDecoders *decoders, ScuTileMap **picture,
              ScuProgress *progress, GError **error)
{
    ScuRect tiles = scu_tiles_touching(scu_document_rect(assembly->document));
    g_autofree ScuFloatPixels **sums = g_new0(ScuFloatPixels *, scu_rect_area(tiles));
    g_autoptr(GHashTable) source_for = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < assembly->sources->len; i++) {
        ScuDeferred *source = scu_deferred_at(assembly->sources, i);
        g_hash_table_insert(source_for, source->tiles, source);
    }
    g_autoptr(GArray) batch =
        g_array_new(FALSE, FALSE, g_array_get_element_size(assembly->sources));
    Folding folding = {tiles, sums, source_for, batch};
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, tiles);
    bool done = blend_all(&folding, assembly, decoders, progress, error) &&
                scu_tile_map_make(picture, entries, round_tile, &folding, NULL, error);
    for (size_t i = 0; i < scu_rect_area(tiles); i++)
        g_aligned_free(sums[i]);
    return done;
}

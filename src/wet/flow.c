#include "wet/flow.h"

#include "base/progress.h"
#include "document/board.h"
#include "wet/drips.h"

struct ScuFlow {
    ScuDocument *document; /* where it began, which differs from the present only in its washes */
    ScuPaper *paper;
    float slope[2];
    GPtrArray *washes;
};

static void free_wash(void *wash)
{
    scu_wash_free(wash);
}

void scu_flow_free(ScuFlow *flow)
{
    g_ptr_array_unref(flow->washes);
    g_clear_pointer(&flow->paper, scu_paper_unref);
    scu_document_unref(flow->document);
    g_free(flow);
}

static void free_flow(void *flow)
{
    scu_flow_free(flow);
}

static ScuWash *add_wash(ScuFlow *flow, const ScuLayer *layer, GError **error)
{
    ScuWash *wash = scu_wash_new(flow->document, flow->paper, layer, error);
    if (wash)
        g_ptr_array_add(flow->washes, wash);
    return wash;
}

ScuFlow *scu_flow_begin(ScuPainting *painting, const ScuDocument *document, GError **error)
{
    ScuFlow *kept =
        document == scu_painting_document(painting) ? scu_painting_take_flow(painting) : NULL;
    if (kept)
        return kept;
    ScuBoard board = scu_document_board(document);
    g_autoptr(ScuFlow) flow = g_new(ScuFlow, 1);
    *flow = (ScuFlow){scu_document_ref(document),
                      scu_document_paper(document, error),
                      {(float)board.tilt[0], (float)board.tilt[1]},
                      g_ptr_array_new_with_free_func(free_wash)};
    if (!flow->paper)
        return NULL;
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    for (guint i = 0; i < layers->len; i++) {
        if (scu_layer_is_wet(layers->pdata[i]) && !add_wash(flow, layers->pdata[i], error))
            return NULL;
    }
    return g_steal_pointer(&flow);
}

static bool is_wet(const ScuFlow *flow)
{
    for (guint i = 0; i < flow->washes->len; i++) {
        if (g_hash_table_size(((ScuWash *)flow->washes->pdata[i])->blocks) > 0)
            return true;
    }
    return false;
}

void scu_flow_keep(ScuPainting *painting, ScuFlow *taken)
{
    g_autoptr(ScuFlow) flow = taken;
    if (!is_wet(flow))
        return;
    /* A commit may have dropped what the new paint outdates. */
    scu_document_unref(flow->document);
    flow->document = scu_document_ref(scu_painting_document(painting));
    for (guint i = 0; i < flow->washes->len; i++)
        ((ScuWash *)flow->washes->pdata[i])->document = flow->document;
    scu_painting_keep_flow(painting, g_steal_pointer(&flow), free_flow);
}

ScuWash *scu_flow_wash(ScuFlow *flow, ScuLayerId layer, GError **error)
{
    for (guint i = 0; i < flow->washes->len; i++) {
        ScuWash *wash = flow->washes->pdata[i];
        if (wash->layer->id == layer)
            return wash;
    }
    return add_wash(flow, scu_document_find(flow->document, layer), error);
}

bool scu_flow_advance(ScuFlow *flow, int64_t ticks, ScuProgress *progress, GError **error)
{
    for (int64_t tick = 0; tick < ticks && is_wet(flow); tick++) {
        if (!scu_progress_report(progress, (double)tick / (double)ticks, error))
            return false;
        for (guint i = 0; i < flow->washes->len; i++) {
            ScuWash *wash = flow->washes->pdata[i];
            if (!scu_wash_tick(wash, flow->slope, error) ||
                !scu_wash_drip(wash, flow->slope, error))
                return false;
        }
    }
    return true;
}

ScuDocument *scu_flow_document(ScuFlow *flow, size_t most_tiles, GError **error)
{
    g_autoptr(ScuDocument) draft = scu_document_copy(flow->document);
    for (guint i = 0; i < flow->washes->len; i++) {
        ScuWash *wash = flow->washes->pdata[i];
        if (!scu_wash_draw(wash, most_tiles, error))
            return NULL;
        ScuLayer *layer = scu_document_edit_layer(draft, wash->layer->id);
        for (int plane = 0; plane < SCU_PLANE_COUNT; plane++)
            scu_tile_map_replace(&layer->planes[plane],
                                 scu_tile_map_ref(wash->layer->planes[plane]));
        if (!scu_layer_is_wet(layer))
            scu_layer_dry(layer);
    }
    return g_steal_pointer(&draft);
}

bool scu_painting_flow(ScuPainting *painting, int64_t ticks, ScuAmending how, ScuProgress *progress,
                       GError **error)
{
    const ScuDocument *document = scu_painting_document(painting);
    if (ticks <= 0 || !scu_document_is_wet(document))
        return true;
    g_autoptr(ScuFlow) flow = scu_flow_begin(painting, document, error);
    ScuDocument *later = flow && scu_flow_advance(flow, ticks, progress, error)
                             ? scu_flow_document(flow, SIZE_MAX, error)
                             : NULL;
    if (!later ||
        !scu_painting_amend(painting, later, is_wet(flow) ? how : SCU_AMEND_AND_SAVE, error))
        return false;
    scu_flow_keep(painting, g_steal_pointer(&flow));
    return true;
}

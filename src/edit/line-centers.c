#include "edit/line-centers.h"

#include "lines/centerline.h"
#include "lines/line-set.h"

static bool add_layer(ScuBitmap *centers, const ScuLayer *layer, GError **error)
{
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, error);
    for (guint i = 0; set && i < scu_line_set_count(set); i++) {
        g_autoptr(ScuLine) line = scu_line_set_line(set, i);
        for (guint n = 0; n < line->samples->len; n++)
            scu_bitmap_add_line(centers, centerline_place(line->samples, n - (n > 0)),
                                centerline_place(line->samples, n));
    }
    return set;
}

ScuBitmap *scu_line_centers(ScuSeed seed, GError **error)
{
    g_autoptr(ScuPlan) plan = scu_seed_plan(&seed, error);
    g_autoptr(ScuBitmap) centers =
        scu_bitmap_new(scu_tiles_touching(scu_document_rect(seed.document)), NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; plan && i < plan->steps->len; i++) {
        const ScuLayer *layer =
            scu_document_find(seed.document, g_array_index(plan->steps, ScuStep, i).layer);
        if (layer && layer->kind == SCU_LAYER_LINES && g_hash_table_add(seen, (void *)layer) &&
            !add_layer(centers, layer, error))
            return NULL;
    }
    return plan ? g_steal_pointer(&centers) : NULL;
}

#include "edit/sample.h"

#include "base/parallel.h"
#include "compose/compose.h"
#include "document/backdrop.h"
#include "document/planning.h"
#include "document/selection.h"
#include "document/target.h"

ScuPlan *scu_target_plan(const ScuDocument *document, ScuLayerId layer)
{
    const ScuLayer *found = scu_document_find(document, layer);
    return scu_paint_goes_to_mask(document, found) ? scu_mask_plan(found)
                                                   : scu_layer_plan(found, false);
}

bool scu_sample_color(const ScuPlan *plan, int x, int y, double radius, ScuRect within,
                      ScuColor *color, GError **error)
{
    ScuRect square = scu_rect_intersect(scu_rect_grow((ScuRect){x, y, 1, 1}, (int)radius), within);
    ScuRect tiles = scu_tiles_touching(square);
    double sums[SCU_CHANNELS] = {0};
    int count = 0;
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuFloatPixels picture;
        ScuTilePos pos = scu_nth_tile(tiles, i);
        if (!scu_compose_tile(plan, pos, &picture, error))
            return false;
        ScuRect part = scu_rect_intersect(scu_tile_rect(pos), square);
        for (int row = part.y; row < scu_rect_bottom(part); row++) {
            for (int column = part.x; column < scu_rect_right(part); column++) {
                if ((column - x) * (column - x) + (row - y) * (row - y) > radius * radius)
                    continue;
                for (int channel = 0; channel < SCU_CHANNELS; channel++)
                    sums[channel] += picture.plane[channel][scu_index_in_tile(column, row)];
                count++;
            }
        }
    }
    double alpha = sums[SCU_A];
    *color = (ScuColor){0};
    if (alpha > 0)
        *color = (ScuColor){CLAMP(sums[SCU_R] / alpha, 0, 1), CLAMP(sums[SCU_G] / alpha, 0, 1),
                            CLAMP(sums[SCU_B] / alpha, 0, 1), fmin(alpha / count, 1)};
    return true;
}

static double count_row(double shares[4][SCU_HISTOGRAM_BINS], const ScuFloatPixels *picture,
                        const ScuCoverage *coverage, int row)
{
    double total = 0;
    for (int i = row * SCU_TILE_SIDE; i < (row + 1) * SCU_TILE_SIDE; i++) {
        ScuColor c = scu_float_pixels_color(picture, i);
        const double levels[] = {c.r, c.g, c.b, 0.3 * c.r + 0.59 * c.g + 0.11 * c.b};
        double weight = c.a * coverage->value[i];
        for (size_t kind = 0; kind < G_N_ELEMENTS(levels); kind++)
            shares[kind][(int)rint(levels[kind] * (SCU_HISTOGRAM_BINS - 1))] += weight;
        total += weight;
    }
    return total;
}

/* A fixed number of parts, so that the sums do not depend on the number of threads. */
enum { HISTOGRAM_PARTS = 32 };

typedef struct {
    const ScuDocument *document;
    const ScuPlan *plan;
    const GArray *entries;
    double counts[HISTOGRAM_PARTS][4][SCU_HISTOGRAM_BINS];
    double totals[HISTOGRAM_PARTS];
} Counting;

static bool count_part(void *context, size_t part, GError **error)
{
    enum { ENOUGH_TILES = 128 };
    Counting *counting = context;
    size_t count = counting->entries->len;
    int step = (int)MIN(1 + count / ENOUGH_TILES, SCU_TILE_SIDE);
    for (size_t i = count * part / HISTOGRAM_PARTS; i < count * (part + 1) / HISTOGRAM_PARTS; i++) {
        ScuTilePos pos = g_array_index(counting->entries, ScuTileEntry, i).pos;
        g_autoptr(ScuTile) coverage = scu_selection_coverage(counting->document, pos);
        ScuFloatPixels picture;
        if (!scu_compose_tile(counting->plan, pos, &picture, error))
            return false;
        ScuCoverage scratch;
        const ScuCoverage *values = scu_coverage_tile_values(coverage, &scratch);
        for (int row = (int)(i % step); row < SCU_TILE_SIDE; row += step)
            counting->totals[part] += count_row(counting->counts[part], &picture, values, row);
    }
    return true;
}

static ScuPlan *plan_of_layers(const ScuDocument *document, const GArray *layers)
{
    g_autoptr(GArray) ids = scu_document_outermost(document, layers);
    const ScuLayer *first = scu_document_find(document, g_array_index(ids, ScuLayerId, 0));
    if (ids->len == 1 && first->kind == SCU_LAYER_ADJUSTMENT)
        return scu_backdrop_plan(scu_backdrop_of(document, first->id), NULL, 0);
    if (ids->len == 1)
        return scu_target_plan(document, first->id);
    ScuPlan *plan = scu_document_blank_plan(document);
    for (guint i = 0; i < ids->len; i++)
        scu_plan_add_alone(plan, scu_document_find(document, g_array_index(ids, ScuLayerId, i)),
                           false);
    return plan;
}

bool scu_sample_histogram(const ScuDocument *document, const GArray *layers,
                          double shares[4][SCU_HISTOGRAM_BINS], ScuProgress *progress,
                          GError **error)
{
    g_autoptr(ScuPlan) plan = plan_of_layers(document, layers);
    ScuRect tiles = scu_tiles_touching(scu_selection_reach(document));
    g_autoptr(GArray) entries = plan->background.a > 0 ? scu_tile_map_grid(NULL, tiles)
                                                       : scu_plan_painted_tiles(plan, tiles);
    g_autofree Counting *counting = g_new0(Counting, 1);
    counting->document = document;
    counting->plan = plan;
    counting->entries = entries;
    if (!scu_parallel_try(HISTOGRAM_PARTS, count_part, counting, progress, error))
        return false;

    double total = 0;
    memset(shares, 0, 4 * sizeof *shares);
    for (int part = 0; part < HISTOGRAM_PARTS; part++) {
        total += counting->totals[part];
        for (int channel = 0; channel < 4; channel++) {
            for (int bin = 0; bin < SCU_HISTOGRAM_BINS; bin++)
                shares[channel][bin] += counting->counts[part][channel][bin];
        }
    }
    for (int i = 0; total > 0 && i < 4 * SCU_HISTOGRAM_BINS; i++)
        shares[i / SCU_HISTOGRAM_BINS][i % SCU_HISTOGRAM_BINS] /= total;
    return true;
}

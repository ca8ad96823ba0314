/* Each pixel of a look is the mean of the area that it covers. Most of a painting is often bare, so
 * only the painted tiles are composed, and what is summed is how they differ from the background.
 */
#include "look/look.h"

#include "base/error.h"
#include "compose/compose.h"
#include "document/planning.h"
#include "formats/picture.h"
#include "formats/profile.h"
#include "tile/convert.h"

/* Along one axis, look pixel n covers the source from start + n * step, for a length of step. */
typedef struct {
    double start, step;
    int count;
} Axis;

typedef struct {
    const ScuPlan *plan;
    float background[SCU_CHANNELS];
    Axis x, y;
} Shrinking;

/* The pixels of one source tile that one look pixel covers. The first and last count in part. */
typedef struct {
    int target; /* within the look's tile */
    int first, last;
    float first_weight, last_weight, weight;
} Span;

static int spans_between(Axis axis, int look_origin, int source_origin, Span spans[SCU_TILE_SIDE])
{
    int count = 0;
    for (int i = 0; i < MIN(SCU_TILE_SIDE, axis.count - look_origin); i++) {
        double edge = axis.start + (look_origin + i) * axis.step - source_origin;
        double from = MAX(edge, 0);
        double to = MIN(edge + axis.step, SCU_TILE_SIDE);
        if (to - from < 1e-6)
            continue;
        int first = (int)from;
        int last = (int)ceil(to) - 1;
        spans[count++] = (Span){i,
                                first,
                                last,
                                (float)((MIN(to, first + 1) - from) / axis.step),
                                first < last ? (float)((to - last) / axis.step) : 0,
                                (float)(1 / axis.step)};
    }
    return count;
}

static float weight_in(Span span, int index)
{
    return index == span.first  ? span.first_weight
           : index == span.last ? span.last_weight
                                : span.weight;
}

static void add_plane(float *sums, const float *source, float background, const Span *rows,
                      int row_count, const Span *columns, int column_count)
{
    for (const Span *row = rows; row < rows + row_count; row++) {
        float line[SCU_TILE_SIDE] = {0};
        for (int y = row->first; y <= row->last; y++) {
            float weight = weight_in(*row, y);
            for (int x = 0; x < SCU_TILE_SIDE; x++)
                line[x] += (source[y * SCU_TILE_SIDE + x] - background) * weight;
        }
        for (const Span *column = columns; column < columns + column_count; column++) {
            float inner = 0;
            for (int x = column->first + 1; x < column->last; x++)
                inner += line[x];
            sums[row->target * SCU_TILE_SIDE + column->target] +=
                line[column->first] * column->first_weight + inner * column->weight +
                line[column->last] * column->last_weight;
        }
    }
}

static int source_edge(Axis axis, int look_edge, double (*rounding)(double))
{
    return (int)rounding(axis.start + MIN(look_edge, axis.count) * axis.step);
}

static bool make_shrunk(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Shrinking *shrinking = context;
    ScuRect own = scu_tile_rect(entry.pos);
    ScuRect covered = scu_rect_from_edges(source_edge(shrinking->x, own.x, floor),
                                          source_edge(shrinking->y, own.y, floor),
                                          source_edge(shrinking->x, scu_rect_right(own), ceil),
                                          source_edge(shrinking->y, scu_rect_bottom(own), ceil));
    ScuFloatPixels sums;
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i++)
            sums.plane[channel][i] = shrinking->background[channel];
    }

    g_autoptr(GArray) painted =
        scu_plan_painted_tiles(shrinking->plan, scu_tiles_touching(covered));
    for (guint i = 0; i < painted->len; i++) {
        ScuTilePos pos = g_array_index(painted, ScuTileEntry, i).pos;
        ScuFloatPixels picture;
        if (!scu_compose_tile(shrinking->plan, pos, &picture, error))
            return false;
        Span rows[SCU_TILE_SIDE];
        Span columns[SCU_TILE_SIDE];
        int row_count = spans_between(shrinking->y, own.y, scu_tile_rect(pos).y, rows);
        int column_count = spans_between(shrinking->x, own.x, scu_tile_rect(pos).x, columns);
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            add_plane(sums.plane[channel], picture.plane[channel], shrinking->background[channel],
                      rows, row_count, columns, column_count);
        }
    }
    ScuDraft *draft = scu_draft_new();
    scu_convert()->to_fix15(scu_draft_write(draft), &sums);
    *made = scu_draft_freeze(draft);
    return true;
}

static Axis axis_for(int start, int length, double scale, int coarseness)
{
    int count = MAX((int)rint(length * scale), 1);
    return (Axis){ldexp(start, -coarseness), ldexp((double)length / count, -coarseness), count};
}

static ScuPlan *plan_for(const ScuDocument *document, ScuLook look, GError **error)
{
    if (look.layer == 0)
        return scu_document_plan(document, SCU_PLAN_PICTURE);
    const ScuLayer *layer = scu_document_find(document, look.layer);
    if (layer && layer->kind != SCU_LAYER_SAVED_SELECTION)
        return look.mask ? scu_mask_plan(layer) : scu_layer_plan(layer, false);
    scu_set_error(error, SCU_ERROR_NOT_FOUND, "There is no layer %u", look.layer);
    return NULL;
}

bool scu_look_take(const ScuDocument *document, const ScuDocument *overview, ScuLook look,
                   ScuGlimpse *glimpse, ScuProgress *progress, GError **error)
{
    ScuRect canvas = scu_document_rect(document);
    ScuRect rect = scu_rect_is_empty(look.rect) ? canvas : scu_rect_intersect(look.rect, canvas);
    if (scu_rect_is_empty(rect))
        return scu_fail(error, SCU_ERROR_INVALID, "That region is outside the canvas");
    if (look.max_side < 1 || look.max_side > SCU_MAX_LOOK_SIDE)
        return scu_fail(error, SCU_ERROR_LIMIT, "A look's side must be from 1 to %d",
                        SCU_MAX_LOOK_SIDE);

    double scale = MIN((double)look.max_side / MAX(rect.width, rect.height), 1);
    bool coarse = overview && overview->coarseness > 0 && look.layer == 0 &&
                  ldexp(scale, overview->coarseness) <= 1;
    int coarseness = coarse ? overview->coarseness : 0;
    g_autoptr(ScuPlan) plan = plan_for(coarse ? overview : document, look, error);
    if (!plan)
        return false;

    Shrinking shrinking = {plan, .x = axis_for(rect.x, rect.width, scale, coarseness),
                           .y = axis_for(rect.y, rect.height, scale, coarseness)};
    scu_pixel_to_floats(scu_pixel_from_color(plan->background), shrinking.background);
    glimpse->rect = (ScuRect){0, 0, shrinking.x.count, shrinking.y.count};
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, scu_tiles_touching(glimpse->rect));
    return scu_tile_map_make(&glimpse->tiles, entries, make_shrunk, &shrinking, progress, error) &&
           (look.mask || !document->canvas.profile ||
            scu_tiles_convert(&glimpse->tiles, document->canvas.profile, NULL, NULL, error));
}

GBytes *scu_document_look(const ScuDocument *document, ScuLook look, int *width, int *height,
                          ScuProgress *progress, GError **error)
{
    g_auto(ScuGlimpse) glimpse = {0};
    if (!scu_look_take(document, NULL, look, &glimpse, progress, error))
        return NULL;
    void *pixels =
        scu_picture_pixels(&(ScuPicture){glimpse.rect, .tiles = glimpse.tiles}, 8, error);
    *width = glimpse.rect.width;
    *height = glimpse.rect.height;
    return pixels ? g_bytes_new_take(pixels, scu_rect_area(glimpse.rect) * SCU_CHANNELS) : NULL;
}

/* What the rest of the engine does to a line layer: strokes, transforms, crops and clearing. */
#include "brush/replay.h"
#include "document/live-layer.h"
#include "document/selection.h"
#include "lines/brushes.h"
#include "lines/carving.h"
#include "lines/outline.h"

const ScuMemberKind scu_lines_member = {"lines"};

static bool draw(ScuDocument *draft, ScuLayer *layer, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, error);
    return set && scu_line_set_apply(set, draft, layer, true, progress, error);
}

static bool follows_any_matrix(G_GNUC_UNUSED const ScuLayer *layer,
                               G_GNUC_UNUSED const ScuMatrix *matrix)
{
    return true;
}

static bool transform(ScuLayer *layer, const ScuMatrix *matrix, GError **error)
{
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, error);
    for (guint i = 0; set && i < scu_line_set_count(set); i++) {
        ScuLine *line = scu_line_set_line(set, i);
        scu_line_set_replace(set, i, line);
        if (!scu_line_transform(line, matrix, error))
            return false;
    }
    return set && scu_line_set_apply_undrawn(set, layer, error);
}

static bool transform_selected(ScuDocument *draft, ScuLayer *layer, const ScuTileMap *selection,
                               const ScuMatrix *matrix, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, error);
    ScuCoverageProbe probe = {.map = selection};
    for (guint i = 0; set && i < scu_line_set_count(set); i++) {
        if (!scu_line_record_touches(scu_line_set_record(set, i), selection))
            continue;
        g_autoptr(ScuLine) line = scu_line_set_line(set, i);
        bool starts_inside;
        g_autoptr(GPtrArray) pieces = scu_line_divide(line, &probe, &starts_inside);
        for (guint n = !starts_inside; n < pieces->len; n += 2) {
            if (!scu_line_transform(pieces->pdata[n], matrix, error))
                return false;
        }
        if (starts_inside || pieces->len > 1)
            scu_line_set_split(set, i, g_steal_pointer(&pieces));
    }
    return set && scu_line_set_apply(set, draft, layer, false, progress, error);
}

/* The colours are converted as 8-bit ones, so the layer's tiles may be half a level from them. */
static bool recolor(ScuLayer *layer, ScuRecolor convert, const void *context, GError **error)
{
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, error);
    for (guint i = 0; set && i < scu_line_set_count(set); i++) {
        ScuLine *line = scu_line_set_line(set, i);
        double *channels[] = {&line->style.color.r, &line->style.color.g, &line->style.color.b};
        uint8_t rgba[] = {0, 0, 0, UINT8_MAX};
        for (int channel = SCU_R; channel <= SCU_B; channel++)
            rgba[channel] = (uint8_t)lrint(*channels[channel] * UINT8_MAX);
        convert(context, rgba, 1);
        for (int channel = SCU_R; channel <= SCU_B; channel++)
            *channels[channel] = rgba[channel] / (double)UINT8_MAX;
        scu_line_set_replace(set, i, line);
    }
    return set && scu_line_set_apply_undrawn(set, layer, error);
}

/* Cropping */

/* Cuts off what is too far outside to show, or gives NULL if there is none. */
static GPtrArray *parts_within(const ScuLine *line, ScuRect kept)
{
    ScuRect near = scu_rect_grow(kept, (int)ceil(3 * line->style.radius) + 2);
    g_autoptr(ScuLine) fine =
        scu_line_new(&line->style, scu_centerline_subdivide(line->samples, 2));
    const GArray *path = fine->samples;
    g_autoptr(GPtrArray) parts = scu_line_list_new();
    for (guint first = 0, end = 0; first < path->len; first = ++end) {
        while (end < path->len && scu_rect_contains(near, (int)floor(centerline_place(path, end).x),
                                                    (int)floor(centerline_place(path, end).y)))
            end++;
        if (end - first == path->len)
            return NULL;
        if (end > first)
            g_ptr_array_add(parts, scu_line_simplified_part(fine, first, end - 1));
    }
    return g_steal_pointer(&parts);
}

static bool trim(ScuLayer *layer, ScuRect kept, GError **error)
{
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, error);
    for (guint i = 0; set && i < scu_line_set_count(set); i++) {
        if (scu_rect_equal(scu_rect_union(scu_line_set_record(set, i)->bounds, kept), kept))
            continue;
        g_autoptr(ScuLine) line = scu_line_set_line(set, i);
        GPtrArray *parts = parts_within(line, kept);
        if (parts)
            scu_line_set_split(set, i, parts);
    }
    return set && scu_line_set_apply_undrawn(set, layer, error);
}

/* Erasing */

static bool carve_lines(ScuDocument *draft, ScuLayer *layer, const ScuTileMap *touched,
                        ScuStencil stencil, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, error);
    for (guint i = 0; set && i < scu_line_set_count(set); i++) {
        if (!scu_line_record_touches(scu_line_set_record(set, i), touched))
            continue;
        g_autoptr(ScuLine) line = scu_line_set_line(set, i);
        GPtrArray *pieces;
        if (!scu_line_carve(draft, &layer->extras, line, stencil, &pieces, error))
            return false;
        if (pieces)
            scu_line_set_split(set, i, pieces);
    }
    return set && scu_line_set_apply(set, draft, layer, false, progress, error);
}

static double selected_at(void *probe, ScuPoint at)
{
    return scu_coverage_probe(probe, at);
}

static double unselected_at(void *probe, ScuPoint at)
{
    return 1 - scu_coverage_probe(probe, at);
}

static bool clear(ScuDocument *draft, ScuLayer *layer, ScuProgress *progress, GError **error)
{
    if (scu_selection_is_everything(draft)) {
        ScuLayerKind kind = layer->kind;
        scu_live_layer_rasterize(layer);
        layer->kind = kind;
        return draw(draft, layer, progress, error);
    }
    ScuCoverageProbe probe = {.map = draft->selection};
    return carve_lines(draft, layer, draft->selection, (ScuStencil){unselected_at, &probe},
                       progress, error);
}

/* What cannot be read is kept. */
static double unerased_at(void *context, ScuPoint at)
{
    const ScuDrawnStroke *stroke = context;
    int x = (int)floor(at.x), y = (int)floor(at.y);
    ScuTile *tile = scu_tile_map_get(stroke->kept, scu_tile_at(x, y));
    const ScuPixels *pixels =
        scu_tile_map_get(stroke->erased, scu_tile_at(x, y)) ? scu_tile_pin(tile, NULL) : NULL;
    if (!pixels)
        return 1;
    double alpha = pixels->plane[SCU_A][scu_index_in_tile(x, y)];
    scu_tile_unpin(tile);
    return alpha / SCU_FIX15_ONE;
}

/* Strokes */

static bool is_down(const ScuDrawnStroke *stroke, size_t index)
{
    return index < stroke->count && stroke->samples[index].pen.pressure > 0;
}

/* Paint ramps up from the sample before a mark and down to the one after, so those belong to it. */
static ScuLine *line_of_mark(const ScuDrawnStroke *stroke, ScuLineSettings style, size_t first,
                             size_t end, bool is_first_mark)
{
    const ScuPathSample *samples = stroke->samples;
    if (first > 0 && (is_first_mark ||
                      samples[first].pen.time - samples[first - 1].pen.time <= SCU_LONGEST_STEP))
        first--;
    end += end < stroke->count;
    if (!is_first_mark) {
        style.seed += (uint32_t)first;
        style.approach = (ScuApproach){0};
    }
    return scu_line_new(
        &style, g_array_append_vals(scu_centerline_new(), samples + first, (guint)(end - first)));
}

static bool add_within_selection(ScuLineSet *set, const ScuDocument *draft, ScuLine *taken,
                                 GError **error)
{
    g_autoptr(ScuLine) line = taken;
    g_autoptr(GPtrArray) pieces = NULL;
    ScuCoverageProbe probe = {.map = draft->selection};
    if (!scu_selection_is_everything(draft) &&
        !scu_line_carve(draft, scu_line_set_brushes(set), line, (ScuStencil){selected_at, &probe},
                        &pieces, error))
        return false;
    if (!pieces)
        scu_line_set_add(set, g_steal_pointer(&line));
    for (guint i = 0; pieces && i < pieces->len; i++)
        scu_line_set_add(set, g_steal_pointer(&pieces->pdata[i]));
    return true;
}

static bool add_copy(ScuLineSet *set, const ScuDocument *draft, const ScuDrawnStroke *stroke,
                     const ScuLineSettings *style, const ScuSymmetryCopy *copy, GError **error)
{
    ScuMatrix matrix = {{copy->x_axis.x, copy->y_axis.x, copy->shift.x, copy->x_axis.y,
                         copy->y_axis.y, copy->shift.y, 0, 0, 1}};
    bool is_first_mark = true;
    for (size_t first = 0, end = 0; first < stroke->count; first = ++end) {
        while (is_down(stroke, end))
            end++;
        if (end == first)
            continue;
        g_autoptr(ScuLine) line = line_of_mark(stroke, *style, first, end, is_first_mark);
        is_first_mark = false;
        if (!scu_line_transform(line, &matrix, error) ||
            !add_within_selection(set, draft, g_steal_pointer(&line), error))
            return false;
    }
    return true;
}

static bool add_stroke(ScuDocument *draft, ScuLayer *layer, const ScuDrawnStroke *stroke,
                       GError **error)
{
    if (stroke->erases)
        return carve_lines(draft, layer, stroke->erased, (ScuStencil){unerased_at, (void *)stroke},
                           NULL, error);

    const ScuStrokeOptions *options = stroke->options;
    ScuLineSettings style = {
        .tool = options->tool,
        .color = options->color,
        .radius = options->radius > 0 ? options->radius : scu_brush_radius(options->brush),
        .opacity = options->opacity,
        .seed = options->seed,
        .zoom = options->view_zoom,
        .rotation = options->view_rotation,
        .approach = stroke->approach,
    };
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, error);
    if (!set ||
        !scu_line_brush_keep(scu_line_set_brushes(set), options->brush, &style.brush, error))
        return false;
    ScuSymmetryCopy copies[SCU_MAX_SYMMETRY_COPIES];
    for (int i = 0, count = scu_symmetry_copies(&options->symmetry, copies); i < count; i++) {
        if (!add_copy(set, draft, stroke, &style, &copies[i], error))
            return false;
    }
    return scu_line_set_apply(set, draft, layer, false, NULL, error);
}

static json_object *describe(const ScuLayer *layer)
{
    g_autoptr(ScuLineSet) set = scu_line_set_open(layer, NULL);
    return set ? json_object_new_int64(scu_line_set_count(set)) : NULL;
}

const ScuLiveKind scu_lines_kind = {
    .draw = draw,
    .transform = transform,
    .recolor = recolor,
    .can_transform = follows_any_matrix,
    .trim = trim,
    .describe = describe,
    .add_stroke = add_stroke,
    .clear = clear,
    .transform_selected = transform_selected,
    .outline = scu_lines_outline,
};

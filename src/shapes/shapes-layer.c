#include "shapes/shapes-layer.h"

#include "compose/blocks.h"
#include "shapes/contour.h"
#include "shapes/draw.h"

/* --- Drawing --- */

/* Shapes are drawn well beyond the canvas, so that they come into view whole as they are dragged.
 */
static ScuRect drawn_tiles(const ScuDocument *draft)
{
    ScuRect canvas = scu_document_rect(draft);
    return scu_tiles_touching(scu_rect_grow(canvas, MIN(MAX(canvas.width, canvas.height), 4096)));
}

/* A new copy, scaled as the draft is if that is a coarse preview. */
static GPtrArray *scaled_figures(const ScuDocument *draft, const ScuLayer *layer)
{
    GPtrArray *figures = scu_figures_copy(layer);
    double zoom = 1.0 / (1 << draft->coarseness);
    for (guint i = 0; zoom < 1 && i < figures->len; i++)
        scu_figure_transform(figures->pdata[i], (ScuMatrix[]){scu_matrix_scale(zoom, zoom)});
    return figures;
}

/* NULL unless it is in a panel, and is its border. */
static ScuLayer *group_to_mask(ScuDocument *draft, const ScuLayer *layer)
{
    const GPtrArray *figures = scu_layer_figures(layer);
    bool has_panel = false;
    for (guint i = 0; i < figures->len; i++)
        has_panel |= ((const ScuFigure *)figures->pdata[i])->kind == SCU_FIGURE_PANEL;
    if (!has_panel)
        return NULL;
    const ScuLayer *group =
        scu_document_find(draft, scu_document_place_of(draft, layer->id).parent);
    return group->props.has_mask && scu_layer_is_panel(group)
               ? scu_document_edit_layer(draft, group->id)
               : NULL;
}

static void keep_panels_as_mask(GPtrArray *figures)
{
    for (guint i = figures->len; i-- > 0;) {
        ScuFigure *figure = figures->pdata[i];
        figure->fill = (ScuColor){1, 1, 1, 1};
        figure->outline.a = 0;
        if (figure->kind != SCU_FIGURE_PANEL)
            g_ptr_array_remove_index(figures, i);
    }
}

/* With NULL for `changed`, all of it from nothing. */
static bool draw_where(ScuDocument *draft, ScuLayer *layer, const GArray *changed,
                       ScuProgress *progress, GError **error)
{
    g_autoptr(GArray) everywhere = g_array_new(false, false, sizeof(ScuRect));
    ScuLayer *group = group_to_mask(draft, layer);
    g_autoptr(GPtrArray) copy =
        group || draft->coarseness > 0 ? scaled_figures(draft, layer) : NULL;
    const GPtrArray *figures = copy ? copy : scu_layer_figures(layer);
    if (!changed) {
        ScuRect bounds = {0};
        for (guint i = 0; i < figures->len; i++)
            bounds = scu_rect_union(bounds, scu_figure_bounds(figures->pdata[i]));
        changed = g_array_append_val(everywhere, bounds);
        scu_tile_map_replace(&layer->pixels, NULL);
        if (group)
            scu_tile_map_replace(&group->mask, NULL);
    }
    ScuDrawing drawing = {figures, drawn_tiles(draft), changed, group != NULL};
    if (!scu_figures_draw(&drawing, &layer->pixels, progress, error))
        return false;
    if (!group)
        return true;
    keep_panels_as_mask(copy);
    return scu_figures_draw(&drawing, &group->mask, NULL, error);
}

static void add_changed(GArray *changed, ScuRect rect, int coarseness, const ScuRect *visible)
{
    enum { MOST_RECTS = 16 };
    if (coarseness > 0)
        rect = scu_rect_grow(scu_rect_shrink(rect, coarseness), SCU_MITER_LIMIT);
    if (visible)
        rect = scu_rect_intersect(rect, *visible);
    if (changed->len < MOST_RECTS)
        g_array_append_val(changed, rect);
    else
        g_array_index(changed, ScuRect, 0) =
            scu_rect_union(g_array_index(changed, ScuRect, 0), rect);
}

static bool differ_only_in_corners(const ScuFigure *a, const ScuFigure *b)
{
    enum { MOST_CORNERS = 64 }; /* each side is compared with every other */
    return a->kind == SCU_FIGURE_PANEL && MAX(a->nodes->len, b->nodes->len) <= MOST_CORNERS &&
           scu_fields_equal(scu_figure_fields, a, b);
}

/* Level or upright sides only, as a slanted one is rounded otherwise once it is shortened. */
static bool lie_in_line(ScuPoint a, ScuPoint b, ScuPoint c)
{
    return (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y);
}

/* The pixels round those parts of a panel's sides that another lacks. */
static ScuRect unshared_sides(const ScuFigure *panel, const ScuFigure *other)
{
    double margin = SCU_MITER_LIMIT * (panel->width + 1);
    ScuRect pixels = {0};
    for (int i = 0; i < (int)panel->nodes->len; i++) {
        ScuPoint from = scu_figure_node(panel, i)->at, to = scu_figure_node(panel, i + 1)->at;
        bool is_shared = false;
        ScuPoint ends[] = {from, to};
        for (int j = 0; !is_shared && j < (int)other->nodes->len; j++) {
            ScuPoint start = scu_figure_node(other, j)->at, end = scu_figure_node(other, j + 1)->at;
            is_shared = points_equal(from, start) && points_equal(to, end);
            if (points_equal(from, start) && lie_in_line(from, to, end))
                ends[0] = end;
            else if (points_equal(to, end) && lie_in_line(from, to, start))
                ends[1] = start;
        }
        ScuBox box = scu_box_around((double[]){ends[0].x, ends[0].y, ends[1].x, ends[1].y}, 2);
        if (!is_shared)
            pixels = scu_rect_union(pixels, scu_box_pixels(scu_box_grow(box, margin, margin)));
    }
    return pixels;
}

/* The figures of each list that the other does not share. One that is shared has the same address
 * in both, and those keep their order, so the two lists can be walked together. */
static void find_unshared(const GPtrArray *a, const GPtrArray *b, GPtrArray *gone, GPtrArray *come)
{
    enum { FURTHEST_MATCH = 4 }; /* to miss one only costs drawing it again */
    guint i = 0;
    for (guint j = 0; j < b->len; j++) {
        guint match = i;
        while (match < MIN(i + FURTHEST_MATCH, a->len) && a->pdata[match] != b->pdata[j])
            match++;
        if (match == MIN(i + FURTHEST_MATCH, a->len)) {
            g_ptr_array_add(come, b->pdata[j]);
            continue;
        }
        for (; i < match; i++)
            g_ptr_array_add(gone, a->pdata[i]);
        i++;
    }
    for (; i < a->len; i++)
        g_ptr_array_add(gone, a->pdata[i]);
}

/* The pixels at which two lists may differ. */
static GArray *list_changed(const GPtrArray *a, const GPtrArray *b, int coarseness,
                            const ScuRect *visible)
{
    g_autoptr(GPtrArray) gone = g_ptr_array_new(), come = g_ptr_array_new();
    find_unshared(a, b, gone, come);
    GArray *changed = g_array_new(false, false, sizeof(ScuRect));
    /* A panel may fill the page, and a cut or a gutter changes only a part of it. */
    if (a->len == 1 && gone->len == 1 && b->len == 1 &&
        differ_only_in_corners(a->pdata[0], b->pdata[0])) {
        add_changed(changed,
                    scu_rect_union(unshared_sides(a->pdata[0], b->pdata[0]),
                                   unshared_sides(b->pdata[0], a->pdata[0])),
                    coarseness, visible);
        return changed;
    }
    g_ptr_array_extend(gone, come, NULL, NULL);
    for (guint i = 0; i < gone->len; i++)
        add_changed(changed, scu_figure_bounds(gone->pdata[i]), coarseness, visible);
    return changed;
}

bool scu_shapes_layer_set(ScuDocument *draft, ScuLayerId id, const GPtrArray *figures,
                          const ScuRect *visible, ScuProgress *progress, GError **error)
{
    ScuLayer *layer = scu_live_layer_edit(draft, id, SCU_LAYER_SHAPES, error);
    g_autoptr(ScuLayer) before = layer ? scu_layer_copy(layer) : NULL;
    if (!layer || !scu_figures_store(layer, figures, error))
        return false;
    g_autoptr(GArray) changed = list_changed(scu_layer_figures(before), scu_layer_figures(layer),
                                             draft->coarseness, visible);
    if (!draw_where(draft, layer, changed, progress, error))
        return false;
    scu_live_layer_mark_drawn(layer);
    return true;
}

/* --- As a live layer --- */

static bool draw(ScuDocument *draft, ScuLayer *layer, ScuProgress *progress, GError **error)
{
    return draw_where(draft, layer, NULL, progress, error);
}

static bool transform(ScuLayer *layer, const ScuMatrix *matrix, GError **error)
{
    g_autoptr(GPtrArray) figures = scu_figures_copy(layer);
    for (guint i = 0; i < figures->len; i++)
        scu_figure_transform(figures->pdata[i], matrix);
    return scu_figures_store(layer, figures, error);
}

static bool recolor(ScuLayer *layer, ScuRecolor convert, const void *context, GError **error)
{
    g_autoptr(GPtrArray) figures = scu_figures_copy(layer);
    for (guint i = 0; i < figures->len; i++) {
        ScuFigure *figure = figures->pdata[i];
        figure->fill = scu_color_recolored(figure->fill, convert, context);
        figure->outline = scu_color_recolored(figure->outline, convert, context);
    }
    return scu_figures_store(layer, figures, error);
}

static bool trim(ScuLayer *layer, ScuRect kept, GError **error)
{
    g_autoptr(GPtrArray) figures = scu_figures_copy(layer);
    for (guint i = figures->len; i-- > 0;) {
        if (scu_rect_is_empty(scu_rect_intersect(scu_figure_bounds(figures->pdata[i]), kept)))
            g_ptr_array_remove_index(figures, i);
    }
    return scu_figures_store(layer, figures, error);
}

const ScuLiveKind scu_shapes_kind = {draw, transform, recolor, .trim = trim,
                                     .describe = scu_figures_to_json};

#include "shapes/shapes-layer.h"

#include "base/error.h"
#include "edit/coarse.h"
#include "io/values.h"
#include "shapes/contour.h"
#include "shapes/draw.h"

#include <scumble/json.h>

/* --- The description --- */

static void free_figure(void *figure)
{
    scu_figure_free(figure);
}

static void free_figures(void *figures)
{
    g_ptr_array_unref(figures);
}

static void *parse(json_object *list, GError **error)
{
    static const ScuField own_fields[] = {
        {"id", SCU_FIELD_INT, .required = true, .min = 1, .max = INT_MAX - SCU_MAX_FIGURES}, {0}};
    if (!json_object_is_type(list, json_type_array) || scu_item_count(list) > SCU_MAX_FIGURES) {
        scu_set_error(error, SCU_ERROR_LIMIT, "A layer can have at most %d shapes",
                      SCU_MAX_FIGURES);
        return NULL;
    }
    g_autoptr(GPtrArray) figures = scu_figures_copy(NULL);
    size_t nodes = 0;
    for (size_t i = 0; i < scu_item_count(list) && nodes <= SCU_MAX_NODES; i++) {
        json_object *item = scu_item(list, i);
        ScuFigure *figure = scu_figure_new(SCU_FIGURE_RECTANGLE, 0);
        g_ptr_array_add(figures, figure);
        if (!scu_fields_check((const ScuField *[]){own_fields, scu_figure_fields, NULL}, item,
                              "setting", error) ||
            !scu_figure_read(figure, item, error))
            return NULL;
        figure->id = scu_json_get_int(item, "id");
        nodes += figure->nodes->len;
    }
    if (nodes <= SCU_MAX_NODES)
        return g_steal_pointer(&figures);
    scu_set_error(error, SCU_ERROR_LIMIT, "A layer's shapes can have at most %d points",
                  SCU_MAX_NODES);
    return NULL;
}

const ScuMemberKind scu_shapes_member = {"shapes", .is_required = true, parse, free_figures};

const GPtrArray *scu_layer_figures(const ScuLayer *layer)
{
    static const GPtrArray none;
    const GPtrArray *figures = layer->kind == SCU_LAYER_SHAPES
                                   ? scu_extras_parsed(&layer->extras, &scu_shapes_member)
                                   : NULL;
    return figures ? figures : &none;
}

const ScuFigure *scu_layer_find_figure(const ScuLayer *layer, int id)
{
    const GPtrArray *figures = scu_layer_figures(layer);
    for (guint i = 0; i < figures->len; i++) {
        if (((const ScuFigure *)figures->pdata[i])->id == id)
            return figures->pdata[i];
    }
    return NULL;
}

GPtrArray *scu_figures_copy(const ScuLayer *layer)
{
    GPtrArray *copy = g_ptr_array_new_with_free_func(free_figure);
    for (guint i = 0; layer && i < scu_layer_figures(layer)->len; i++)
        g_ptr_array_add(copy, scu_figure_copy(scu_layer_figures(layer)->pdata[i]));
    return copy;
}

int scu_figures_next_id(const GPtrArray *figures)
{
    int next = 1;
    for (guint i = 0; i < figures->len; i++)
        next = MAX(next, ((const ScuFigure *)figures->pdata[i])->id + 1);
    return next;
}

void scu_figures_put(GPtrArray *figures, ScuFigure *taken)
{
    for (guint i = 0; i < figures->len; i++) {
        if (((const ScuFigure *)figures->pdata[i])->id == taken->id) {
            scu_figure_free(figures->pdata[i]);
            figures->pdata[i] = taken;
            return;
        }
    }
    taken->id = scu_figures_next_id(figures);
    g_ptr_array_add(figures, taken);
}

static json_object *to_json(const GPtrArray *figures)
{
    json_object *list = json_object_new_array();
    for (guint i = 0; i < figures->len; i++) {
        const ScuFigure *figure = figures->pdata[i];
        json_object *item = scu_figure_write(figure);
        json_object_object_add(item, "id", json_object_new_int(figure->id));
        json_object_array_add(list, item);
    }
    return list;
}

static bool store(ScuLayer *layer, const GPtrArray *figures, GError **error)
{
    g_autoptr(json_object) list = figures->len > 0 ? to_json(figures) : NULL;
    return scu_extras_set(&layer->extras, scu_shapes_member.name, list, error);
}

/* --- Drawing --- */

/* Shapes are drawn well beyond the canvas, so that they come into view whole as they are dragged.
 */
static ScuRect drawn_tiles(const ScuDocument *draft)
{
    ScuRect canvas = scu_document_rect(draft);
    return scu_tiles_touching(scu_rect_grow(canvas, MIN(MAX(canvas.width, canvas.height), 4096)));
}

/* As they are in the draft, which may be a coarse preview. */
static GPtrArray *figures_to_draw(const ScuDocument *draft, const ScuLayer *layer)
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
    g_autoptr(GPtrArray) figures = figures_to_draw(draft, layer);
    g_autoptr(GArray) everywhere = g_array_new(false, false, sizeof(ScuRect));
    ScuLayer *group = group_to_mask(draft, layer);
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
    keep_panels_as_mask(figures);
    return scu_figures_draw(&drawing, &group->mask, NULL, error);
}

static void add_changed(GArray *changed, ScuRect rect, int coarseness, const ScuRect *visible)
{
    enum { MOST_RECTS = 16 };
    if (coarseness > 0)
        rect = scu_rect_grow(scu_coarse_rect(rect, coarseness), SCU_MITER_LIMIT);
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

/* The pixels of all that lies between the figures with which both lists begin and end. */
static GArray *list_changed(const GPtrArray *a, const GPtrArray *b, int coarseness,
                            const ScuRect *visible)
{
    guint shorter = MIN(a->len, b->len), start = 0, tail = 0;
    while (start < shorter && scu_figure_equal(a->pdata[start], b->pdata[start]))
        start++;
    while (start + tail < shorter &&
           scu_figure_equal(a->pdata[a->len - 1 - tail], b->pdata[b->len - 1 - tail]))
        tail++;
    GArray *changed = g_array_new(false, false, sizeof(ScuRect));
    /* A panel may fill the page, and a cut or a gutter changes only a part of it. */
    if (a->len == b->len && start + tail + 1 == a->len &&
        differ_only_in_corners(a->pdata[start], b->pdata[start])) {
        add_changed(changed,
                    scu_rect_union(unshared_sides(a->pdata[start], b->pdata[start]),
                                   unshared_sides(b->pdata[start], a->pdata[start])),
                    coarseness, visible);
        return changed;
    }
    for (guint i = start; i < a->len - tail; i++)
        add_changed(changed, scu_figure_bounds(a->pdata[i]), coarseness, visible);
    for (guint i = start; i < b->len - tail; i++)
        add_changed(changed, scu_figure_bounds(b->pdata[i]), coarseness, visible);
    return changed;
}

bool scu_shapes_layer_set(ScuDocument *draft, ScuLayerId id, const GPtrArray *figures,
                          const ScuRect *visible, ScuProgress *progress, GError **error)
{
    ScuLayer *layer = scu_live_layer_edit(draft, id, SCU_LAYER_SHAPES, error);
    g_autoptr(ScuLayer) before = layer ? scu_layer_copy(layer) : NULL;
    if (!layer || !store(layer, figures, error))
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
    return store(layer, figures, error);
}

static bool recolor(ScuLayer *layer, ScuRecolor convert, const void *context, GError **error)
{
    g_autoptr(GPtrArray) figures = scu_figures_copy(layer);
    for (guint i = 0; i < figures->len; i++) {
        ScuFigure *figure = figures->pdata[i];
        figure->fill = scu_color_recolored(figure->fill, convert, context);
        figure->outline = scu_color_recolored(figure->outline, convert, context);
    }
    return store(layer, figures, error);
}

static bool trim(ScuLayer *layer, ScuRect kept, GError **error)
{
    g_autoptr(GPtrArray) figures = scu_figures_copy(layer);
    for (guint i = figures->len; i-- > 0;) {
        if (scu_rect_is_empty(scu_rect_intersect(scu_figure_bounds(figures->pdata[i]), kept)))
            g_ptr_array_remove_index(figures, i);
    }
    return store(layer, figures, error);
}

static json_object *describe(const ScuLayer *layer)
{
    return to_json(scu_layer_figures(layer));
}

const ScuLiveKind scu_shapes_kind = {draw, transform, recolor, .trim = trim, .describe = describe};

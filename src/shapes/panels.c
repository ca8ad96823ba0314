#include "shapes/panels.h"

#include "base/error.h"
#include "document/numbering.h"
#include "document/page.h"
#include "shapes/contour.h"

static const double MM_PER_INCH = 25.4;

/* --- Finding them --- */

static void add_own_panels(GArray *panels, const ScuLayer *group, bool skips_locked)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        const GPtrArray *figures = scu_layer_figures(layer);
        for (guint j = 0; j < figures->len && !(skips_locked && layer->props.locked); j++) {
            ScuComicPanel panel = {group->id, layer->id, figures->pdata[j]};
            if (panel.figure->kind == SCU_FIGURE_PANEL) {
                g_array_append_val(panels, panel);
                return;
            }
        }
    }
}

static GArray *add_panels_within(GArray *panels, const ScuLayer *group, bool skips_locked)
{
    if (!group->props.visible || (skips_locked && group->props.locked))
        return panels;
    if (scu_layer_is_panel(group))
        add_own_panels(panels, group, skips_locked);
    for (int i = 0; i < scu_layer_child_count(group); i++)
        add_panels_within(panels, scu_layer_child(group, i), skips_locked);
    return panels;
}

GArray *scu_comic_panels(const ScuDocument *document)
{
    return add_panels_within(g_array_new(false, false, sizeof(ScuComicPanel)), document->root,
                             true);
}

GArray *scu_comic_panels_shown(const ScuDocument *document)
{
    return add_panels_within(g_array_new(false, false, sizeof(ScuComicPanel)), document->root,
                             false);
}

ScuComicPanel scu_comic_panel_holding(const GArray *panels, const ScuDocument *document,
                                      ScuLayerId layer)
{
    for (ScuLayerId id = layer; panels->len > 0 && id != SCU_ROOT_ID;
         id = scu_document_place_of(document, id).parent) {
        for (guint i = 0; i < panels->len; i++) {
            if (g_array_index(panels, ScuComicPanel, i).group == id)
                return g_array_index(panels, ScuComicPanel, i);
        }
    }
    return (ScuComicPanel){0};
}

ScuComicPanel scu_comic_panel_at(const GArray *panels, ScuPoint point)
{
    for (guint i = panels->len; i-- > 0;) {
        if (scu_figure_distance(g_array_index(panels, ScuComicPanel, i).figure, point) <= 0)
            return g_array_index(panels, ScuComicPanel, i);
    }
    return (ScuComicPanel){0};
}

ScuBox scu_comic_page_area(const ScuDocument *document)
{
    ScuPage page;
    bool has_guides = scu_document_page(document, &page);
    ScuBox box = page.safe;
    if (!has_guides || (box.left == page.trim.left && box.top == page.trim.top)) {
        double margin = -0.06 * fmin(box.right - box.left, box.bottom - box.top);
        box = scu_box_grow(box, margin, margin);
    }
    /* On whole pixels, the border is crisp. */
    return (ScuBox){ceil(box.left), ceil(box.top), floor(box.right), floor(box.bottom)};
}

double scu_comic_usual_gutter(const ScuDocument *document)
{
    const ScuCanvas *canvas = &document->canvas;
    return 2 *
           rint(fmin(4 * canvas->dpi / MM_PER_INCH, MIN(canvas->width, canvas->height) / 30.0) / 2);
}

static ScuPoint corner(const ScuFigure *figure, int index)
{
    return scu_figure_node(figure, index)->at;
}

static void add_corner(ScuFigure *figure, ScuPoint at)
{
    g_array_append_vals(figure->nodes, &(ScuNode){at}, 1);
}

void scu_comic_panel_set_box(ScuFigure *figure, ScuBox box)
{
    double corners[8];
    scu_box_corners(box, corners);
    g_array_set_size(figure->nodes, 0);
    for (int i = 0; i < 8; i += 2)
        add_corner(figure, (ScuPoint){corners[i], corners[i + 1]});
}

/* Positive if it runs clockwise. */
static double area_of(const ScuFigure *figure)
{
    double area = 0;
    for (int i = 0; i < (int)figure->nodes->len; i++)
        area += point_cross(corner(figure, i), corner(figure, i + 1)) / 2;
    return area;
}

bool scu_comic_panel_check_area(const ScuFigure *figure, GError **error)
{
    return fabs(area_of(figure)) >= 1 ||
           scu_fail(error, SCU_ERROR_INVALID, "A panel must have an area of at least one pixel");
}

static bool reshape(ScuDocument *draft, ScuLayerId border, const ScuFigure *figure,
                    const ScuRect *visible, GError **error)
{
    g_autoptr(GPtrArray) figures = scu_figures_copy(scu_document_find(draft, border));
    scu_figures_put(figures, scu_figure_copy(figure));
    return scu_shapes_layer_set(draft, border, figures, visible, NULL, error);
}

/* --- Gutters --- */

static bool is_near_any(const GArray *panels, ScuPoint point, double reach)
{
    for (guint i = 0; i < panels->len; i++) {
        const ScuFigure *figure = g_array_index(panels, ScuComicPanel, i).figure;
        ScuRect near = scu_rect_grow(scu_figure_bounds(figure), (int)ceil(reach));
        if (scu_rect_contains(near, (int)point.x, (int)point.y) &&
            scu_figure_distance(figure, point) < reach)
            return true;
    }
    return false;
}

GArray *scu_comic_gutter_points(const GArray *panels, const ScuDocument *document)
{
    const double clearance = 3; /* more than the wall round a panel with no border */
    GArray *points = g_array_new(false, false, sizeof(ScuPoint));
    double area = 0;
    for (guint i = 0; i < panels->len; i++)
        area += fabs(area_of(g_array_index(panels, ScuComicPanel, i).figure));
    if (2 * area < (double)document->canvas.width * document->canvas.height)
        return points;
    /* Beside corners, where a figure that breaks out of its panel is least likely to be. */
    for (guint i = 0; i < panels->len; i++) {
        const ScuFigure *figure = g_array_index(panels, ScuComicPanel, i).figure;
        for (int node = 0; node < (int)MIN(figure->nodes->len, 16); node++) {
            ScuPoint at = corner(figure, node);
            ScuPoint away = point_add(point_unit(point_sub(at, corner(figure, node - 1))),
                                      point_unit(point_sub(at, corner(figure, node + 1))));
            at = point_along(at, point_unit(away), 1.5 * clearance);
            if (scu_rect_contains(scu_document_rect(document), (int)floor(at.x),
                                  (int)floor(at.y)) &&
                !is_near_any(panels, at, clearance))
                g_array_append_val(points, at);
        }
    }
    return points;
}

/* --- Adding one --- */

ScuLayerId scu_comic_panel_add(ScuDocument *draft, ScuPlace place, const ScuFigure *figure,
                               const ScuRect *visible, GError **error)
{
    if (!scu_comic_panel_check_area(figure, error))
        return 0;
    g_autofree char *name = scu_numbered_name(draft, "Panel");
    g_autofree char *layer_name = scu_numbered_name(draft, "Layer");
    g_autoptr(json_object) mark = json_object_new_boolean(true);
    ScuLayer *group = scu_layer_new(SCU_LAYER_GROUP, name);
    group->props.blend = SCU_BLEND_PASS_THROUGH;
    group->props.has_mask = true;
    group->props.mask_unpainted = 0;
    scu_extras_set(&group->extras, SCU_PANEL_MEMBER, mark, NULL);
    ScuLayerId id = scu_document_insert(draft, place, group);
    draft->active =
        scu_document_insert(draft, (ScuPlace){id, 0}, scu_layer_new(SCU_LAYER_PAINT, layer_name));
    draft->mask_active = false;
    ScuLayerId border =
        scu_document_insert(draft, (ScuPlace){id, 1}, scu_layer_new(SCU_LAYER_SHAPES, "Border"));
    return reshape(draft, border, figure, visible, error) ? id : 0;
}

/* --- Cutting --- */

/* What lies at least `margin` from a line, on the side of a unit normal: Sutherland and Hodgman. */
static ScuFigure *part_beyond(const ScuFigure *figure, ScuPoint through, ScuPoint normal,
                              double margin)
{
    ScuFigure *part = scu_figure_copy(figure);
    g_array_set_size(part->nodes, 0);
    for (int i = 0; i < (int)figure->nodes->len; i++) {
        ScuPoint a = corner(figure, i), b = corner(figure, i + 1);
        double first = point_dot(point_sub(a, through), normal) - margin;
        double second = point_dot(point_sub(b, through), normal) - margin;
        if (first >= 0)
            add_corner(part, a);
        if (first * second < 0)
            add_corner(part, point_between(a, b, first / (first - second)));
    }
    return part;
}

/* How much of the way across a panel a drag goes, from 0 to 1. */
static double share_crossed(const ScuFigure *figure, ScuPoint from, ScuPoint to)
{
    ScuPoint way = point_sub(to, from);
    double enters = INFINITY, leaves = -INFINITY;
    for (int i = 0; i < (int)figure->nodes->len; i++) {
        ScuPoint a = point_sub(corner(figure, i), from), b = point_sub(corner(figure, i + 1), from);
        double first = point_cross(way, a), second = point_cross(way, b);
        if ((first < 0) == (second < 0))
            continue;
        double along =
            point_dot(point_between(a, b, first / (first - second)), way) / point_dot(way, way);
        enters = fmin(enters, along);
        leaves = fmax(leaves, along);
    }
    return leaves > enters ? fmax(fmin(leaves, 1) - fmax(enters, 0), 0) / (leaves - enters) : 0;
}

static bool is_sliver(const ScuFigure *figure)
{
    return figure->nodes->len < 3 ||
           fabs(area_of(figure)) < fmax(4 * figure->width * figure->width, 4);
}

static bool split(ScuDocument *draft, ScuComicPanel panel, const ScuFigure *first,
                  const ScuFigure *second, const ScuRect *visible, GArray *made, GError **error)
{
    g_autofree char *name = scu_numbered_name(draft, "Panel");
    int border_index = scu_document_place_of(draft, panel.border).index;
    ScuLayer *copy = scu_layer_duplicate(scu_document_find(draft, panel.group));
    scu_layer_rename(copy, name);
    ScuLayerId id = scu_document_insert(draft, scu_document_place_of(draft, panel.group), copy);
    g_array_append_val(made, id);
    return scu_document_settle(draft, error) &&
           reshape(draft, scu_layer_child(copy, border_index)->id, second, visible, error) &&
           reshape(draft, panel.border, first, visible, error);
}

bool scu_comic_panels_cut(ScuDocument *draft, ScuPoint from, ScuPoint to, double gutter,
                          const ScuRect *visible, GArray *made, GError **error)
{
    g_autoptr(ScuDocument) before = scu_document_copy(draft);
    g_autoptr(GArray) panels = scu_comic_panels(before);
    /* A drag that only overshoots into a neighbour leaves that whole. */
    double most = 0;
    for (guint i = 0; i < panels->len; i++)
        most = fmax(most, share_crossed(g_array_index(panels, ScuComicPanel, i).figure, from, to));
    double enough = fmin(most, 0.4);

    /* The part above or to the left keeps the panel's name. */
    ScuPoint normal = point_quarter_turn(point_unit(point_sub(to, from)));
    if ((fabs(normal.x) > fabs(normal.y) ? normal.x : normal.y) > 0)
        normal = point_scale(normal, -1);
    for (guint i = 0; most > 0 && i < panels->len; i++) {
        ScuComicPanel panel = g_array_index(panels, ScuComicPanel, i);
        g_autoptr(ScuFigure) first = part_beyond(panel.figure, from, normal, gutter / 2);
        g_autoptr(ScuFigure) second =
            part_beyond(panel.figure, from, point_scale(normal, -1), gutter / 2);
        if (share_crossed(panel.figure, from, to) >= enough && !is_sliver(first) &&
            !is_sliver(second) && !split(draft, panel, first, second, visible, made, error))
            return false;
    }
    return true;
}

/* --- Moving edges --- */

static ScuPoint end_of(ScuPanelEdge edge, int which)
{
    return corner(edge.panel.figure, edge.node + which);
}

static ScuPoint outward(ScuPanelEdge edge)
{
    ScuPoint way = point_unit(point_sub(end_of(edge, 1), end_of(edge, 0)));
    return point_scale(point_quarter_turn(way), area_of(edge.panel.figure) > 0 ? -1 : 1);
}

double scu_comic_panels_find_edge(const GArray *panels, ScuPoint point, ScuPanelEdge *edge)
{
    double least = INFINITY;
    for (guint i = 0; i < panels->len; i++) {
        ScuPanelEdge each = {g_array_index(panels, ScuComicPanel, i)};
        for (; each.node < (int)each.panel.figure->nodes->len; each.node++) {
            double distance = scu_segment_distance(end_of(each, 0), end_of(each, 1), point);
            if (distance <= least) {
                least = distance;
                *edge = each;
            }
        }
    }
    return least;
}

static bool share_gutter(ScuPanelEdge edge, ScuPoint normal, ScuPanelEdge other, double widest)
{
    ScuPoint start = end_of(edge, 0), way = point_sub(end_of(edge, 1), start);
    ScuPoint a = point_sub(end_of(other, 0), start), b = point_sub(end_of(other, 1), start);
    double gap = point_dot(a, normal);
    return gap > -1 && gap <= widest && fabs(point_dot(b, normal) - gap) < 1 &&
           fmax(point_dot(a, way), point_dot(b, way)) > 0 &&
           fmin(point_dot(a, way), point_dot(b, way)) < point_dot(way, way) &&
           point_dot(outward(other), normal) < -0.99;
}

/* Each panel gives at most one edge, and is then taken from `others`. */
static void add_facing_edges(GArray *edges, GArray *others, double widest)
{
    for (guint i = 0; i < edges->len; i++) {
        ScuPanelEdge edge = g_array_index(edges, ScuPanelEdge, i);
        ScuPoint normal = outward(edge);
        for (guint j = others->len; j-- > 0;) {
            ScuPanelEdge other = {g_array_index(others, ScuComicPanel, j)};
            int count = (int)other.panel.figure->nodes->len;
            bool is_own = other.panel.border == edge.panel.border;
            while (!is_own && other.node < count && !share_gutter(edge, normal, other, widest))
                other.node++;
            if (other.node == count)
                continue;
            if (!is_own)
                g_array_append_val(edges, other);
            g_array_remove_index(others, j);
        }
    }
}

/* Each end slides along the side next to it, so those keep their directions too. NULL if a side
 * would turn back on itself. */
static ScuFigure *with_edge_moved(ScuPanelEdge edge, ScuPoint by)
{
    const ScuFigure *before = edge.panel.figure;
    g_autoptr(ScuFigure) figure = scu_figure_copy(before);
    ScuPoint normal = outward(edge);
    for (int which = 0; which < 2; which++) {
        ScuPoint side = point_unit(point_sub(end_of(edge, which), end_of(edge, 3 * which - 1)));
        if (fabs(point_dot(side, normal)) < 0.01)
            side = normal;
        scu_figure_node(figure, edge.node + which)->at =
            point_along(end_of(edge, which), side, point_dot(by, normal) / point_dot(side, normal));
    }
    for (int i = edge.node - 1; i <= edge.node + 1; i++) {
        ScuPoint was = point_sub(corner(before, i + 1), corner(before, i));
        double length =
            point_dot(point_sub(corner(figure, i + 1), corner(figure, i)), point_unit(was));
        if (length < fmin(4 * figure->width + 1, point_length(was) - 1e-6))
            return NULL;
    }
    return g_steal_pointer(&figure);
}

static bool can_move(const GArray *edges, ScuPoint by)
{
    for (guint i = 0; i < edges->len; i++) {
        g_autoptr(ScuFigure) moved = with_edge_moved(g_array_index(edges, ScuPanelEdge, i), by);
        if (!moved)
            return false;
    }
    return true;
}

static ScuPoint longest_move(const GArray *edges, ScuPoint by)
{
    if (can_move(edges, by))
        return by;
    ScuPoint reached = {0};
    for (ScuPoint step = by; point_length(step) > 0.1; step = point_scale(step, 0.5)) {
        if (can_move(edges, point_add(reached, step)))
            reached = point_add(reached, step);
    }
    return reached;
}

bool scu_comic_panels_move_edge(ScuDocument *draft, ScuPoint near, ScuPoint by, bool alone,
                                const ScuRect *visible, GError **error)
{
    const double widest_gutter_mm = 15;
    g_autoptr(ScuDocument) before = scu_document_copy(draft);
    g_autoptr(GArray) panels = scu_comic_panels(before);
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(ScuPanelEdge));
    ScuPanelEdge nearest;
    if (isinf(scu_comic_panels_find_edge(panels, near, &nearest)))
        return scu_fail(error, SCU_ERROR_INVALID, "There is no panel that shows and is not locked");
    g_array_append_val(edges, nearest);
    if (!alone)
        add_facing_edges(edges, panels, widest_gutter_mm * draft->canvas.dpi / MM_PER_INCH);
    ScuPoint normal = outward(nearest);
    by = longest_move(edges, point_scale(normal, point_dot(by, normal)));
    for (guint i = 0; i < edges->len; i++) {
        ScuPanelEdge edge = g_array_index(edges, ScuPanelEdge, i);
        g_autoptr(ScuFigure) moved = with_edge_moved(edge, by);
        if (moved && !reshape(draft, edge.panel.border, moved, visible, error))
            return false;
    }
    return true;
}

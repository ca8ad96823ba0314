#include "shapes/panel-walls.h"

#include "edit/coverage.h"
#include "shapes/contour.h"
#include "shapes/draw.h"
#include "shapes/panels.h"

enum { THINNEST_WALL = 2 };

static bool has_solid_border(const ScuLayer *border, const ScuFigure *figure)
{
    return border->props.visible && border->props.opacity == 1 &&
           scu_layer_figures(border)->len == 1 && figure->fill.a == 0 && figure->outline.a == 1 &&
           figure->width >= THINNEST_WALL;
}

/* Without a border to hide under, the wall stands just outside, so that paint reaches the edge. */
static bool make_wall(const ScuDocument *document, ScuComicPanel panel, ScuTileMap **wall,
                      GError **error)
{
    const ScuLayer *border = scu_document_find(document, panel.border);
    if (has_solid_border(border, panel.figure)) {
        *wall = scu_tile_map_ref(border->pixels);
        return true;
    }
    g_autoptr(GPtrArray) figures = scu_figures_copy(NULL);
    ScuFigure *figure = scu_figure_copy(panel.figure);
    g_ptr_array_add(figures, figure);
    figure->kind = SCU_FIGURE_POLYGON;
    figure->closed = true;
    figure->fill = (ScuColor){0};
    figure->outline = (ScuColor){0, 0, 0, 1};
    figure->width = THINNEST_WALL;
    figure->align = SCU_OUTLINE_OUTSIDE;
    g_autoptr(GArray) bounds = g_array_new(false, false, sizeof(ScuRect));
    g_array_append_vals(bounds, (ScuRect[]){scu_figure_bounds(figure)}, 1);
    ScuDrawing drawing = {figures, scu_tiles_touching(scu_document_rect(document)), bounds};
    return scu_figures_draw(&drawing, wall, NULL, error);
}

/* With no paper outside a panel, the flats inside run on under its border and beyond, and are
 * there when that is thinned or moved. */
static bool wall_off_outside(ScuLikeness *likeness, const ScuDocument *document,
                             const ScuLayer *group, GError **error)
{
    if (!scu_layer_is_masked(group))
        return true;
    g_autoptr(ScuTile) solid = scu_tile_new_uniform((ScuPixel){{0, 0, 0, SCU_FIX15_ONE}});
    g_autoptr(ScuTileMap) outside = NULL;
    g_autoptr(ScuTileMap) inside = NULL;
    ScuRect tiles = scu_tiles_touching(scu_document_rect(document));
    for (size_t i = 0; i < scu_rect_area(tiles); i++)
        scu_tile_map_set(&outside, scu_nth_tile(tiles, i), scu_tile_ref(solid));
    return scu_coverage_from_alpha(group->mask, &inside, NULL, error) &&
           scu_paint_remove(&outside, inside, NULL, error) &&
           scu_likeness_add_wall(likeness, outside, error);
}

/* Even if its border has been deleted or turned into paint. NULL if the layer is in none. */
static const ScuLayer *panel_group_of(const ScuDocument *document, ScuLayerId id)
{
    for (; id != SCU_ROOT_ID; id = scu_document_place_of(document, id).parent) {
        const ScuLayer *layer = scu_document_find(document, id);
        if (scu_layer_is_panel(layer))
            return layer;
    }
    return NULL;
}

ScuLikeness *scu_likeness_new_within_panels(ScuSeed seed, GError **error)
{
    g_autoptr(ScuLikeness) likeness = scu_likeness_new(seed, error);
    if (!likeness)
        return NULL;
    g_autoptr(GArray) panels = scu_comic_panels_shown(seed.document);
    const ScuLayer *own = panel_group_of(seed.document, seed.layer);
    bool reads_line_art = seed.reference == SCU_REFERENCE_MARKED ||
                          (seed.reference == SCU_REFERENCE_LAYER && seed.is_paper);
    bool has_wall = false;
    for (guint i = 0; i < panels->len; i++) {
        ScuComicPanel panel = g_array_index(panels, ScuComicPanel, i);
        if (own ? panel.group != own->id : !reads_line_art)
            continue;
        g_autoptr(ScuTileMap) wall = NULL;
        if (!make_wall(seed.document, panel, &wall, error) ||
            !scu_likeness_add_wall(likeness, wall, error))
            return NULL;
        has_wall = true;
    }
    if (own && (seed.is_paper || !has_wall) &&
        !wall_off_outside(likeness, seed.document, own, error))
        return NULL;
    return g_steal_pointer(&likeness);
}

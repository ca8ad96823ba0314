/* The panels of a comic page. shapes-layer.h says what one is made of. */
#pragma once

#include "shapes/shapes-layer.h"

typedef struct {
    ScuLayerId group, border;
    const ScuFigure *figure; /* borrowed from the document */
} ScuComicPanel;

/* A new array of the ScuComicPanel that show and are not locked, lowest first. */
GArray *scu_comic_panels(const ScuDocument *document);
/* The same with those that are locked. */
GArray *scu_comic_panels_shown(const ScuDocument *document);
/* Of some panels, the one that a layer is in, and the highest at a point. Its figure is NULL if
 * there is none. */
ScuComicPanel scu_comic_panel_holding(const GArray *panels, const ScuDocument *document,
                                      ScuLayerId layer);
ScuComicPanel scu_comic_panel_at(const GArray *panels, ScuPoint point);
/* What a page's first panel fills: the safe area, or else the canvas less a margin. */
ScuBox scu_comic_page_area(const ScuDocument *document);
/* 4 mm, unless the canvas is too small for that. */
double scu_comic_usual_gutter(const ScuDocument *document);
/* Makes a box the nodes of a figure. */
void scu_comic_panel_set_box(ScuFigure *figure, ScuBox box);

bool scu_comic_panel_check_area(const ScuFigure *figure, GError **error);
/* A new array of ScuPoint, in the gutters and margins round some panels. There are none unless the
 * panels cover half the page, since what lies round smaller ones is a picture too. */
GArray *scu_comic_gutter_points(const GArray *panels, const ScuDocument *document);

/* In these, `visible` is as for scu_shapes_layer_set(). */

/* Adds a panel with an empty layer, which becomes active. Gives its group, or else 0. */
ScuLayerId scu_comic_panel_add(ScuDocument *draft, ScuPlace place, const ScuFigure *figure,
                               const ScuRect *visible, GError **error);
/* Cuts the panels that a drag goes across in two, each with all the layers of the whole. The
 * ScuLayerId of each new group is added to `made`. */
bool scu_comic_panels_cut(ScuDocument *draft, ScuPoint from, ScuPoint to, double gutter,
                          const ScuRect *visible, GArray *made, GError **error);

/* The side from a node to the next. */
typedef struct {
    ScuComicPanel panel;
    int node;
} ScuPanelEdge;

/* The distance to the nearest edge, or infinity if there are no panels. */
double scu_comic_panels_find_edge(const GArray *panels, ScuPoint point, ScuPanelEdge *edge);
/* Moves the edge nearest to a point, keeping its direction, as far towards `by` as its panel
 * allows. Unless it goes `alone`, so do all the edges along both sides of its gutter. */
bool scu_comic_panels_move_edge(ScuDocument *draft, ScuPoint near, ScuPoint by, bool alone,
                                const ScuRect *visible, GError **error);

/* Shapes layers, whose member "shapes" is a list of figures.
 *
 * A panel is a group with the member "panel". Its mask is drawn from the panel figures of a shapes
 * layer inside it, whose outline is the border, so that all else in the group is clipped to them.
 */
#pragma once

#include "document/live-layer.h"
#include "document/panel-group.h"
#include "shapes/figure.h"

/* Of ScuFigure, lowest first, and borrowed. Empty for a layer of another kind. */
const GPtrArray *scu_layer_figures(const ScuLayer *layer);
/* NULL if it has none with that id. */
const ScuFigure *scu_layer_find_figure(const ScuLayer *layer, int id);
/* A new array that owns its figures: copies of the layer's, or none for NULL. */
GPtrArray *scu_figures_copy(const ScuLayer *layer);
int scu_figures_next_id(const GPtrArray *figures);
/* Takes a figure in place of the one with its id. One with no id is given the next, and goes on
 * top. */
void scu_figures_put(GPtrArray *figures, ScuFigure *taken);

/* Gives a layer of the draft these figures, and draws the tiles where they differ from its own. A
 * preview gives the draft's pixels that show, and anything else NULL. */
bool scu_shapes_layer_set(ScuDocument *draft, ScuLayerId id, const GPtrArray *figures,
                          const ScuRect *visible, ScuProgress *progress, GError **error);

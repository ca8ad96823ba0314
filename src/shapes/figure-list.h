/* The figures of a shapes layer, which its member "shapes" lists. */
#pragma once

#include "document/layer.h"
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

/* Replaces the layer's list, and draws nothing. The figures that have not changed are shared with
 * the old list, in the same order. */
bool scu_figures_store(ScuLayer *layer, const GPtrArray *figures, GError **error);
json_object *scu_figures_to_json(const ScuLayer *layer);

/* Shapes layers, whose member "shapes" is a list of figures.
 *
 * A panel is a group with the member "panel". Its mask is drawn from the panel figures of a shapes
 * layer inside it, whose outline is the border, so that all else in the group is clipped to them.
 */
#pragma once

#include "document/live-layer.h"
#include "document/panel-group.h"
#include "shapes/figure-list.h"

/* Gives a layer of the draft these figures, and draws the tiles where they differ from its own. A
 * preview gives the draft's pixels that show, and anything else NULL. */
bool scu_shapes_layer_set(ScuDocument *draft, ScuLayerId id, const GPtrArray *figures,
                          const ScuRect *visible, ScuProgress *progress, GError **error);

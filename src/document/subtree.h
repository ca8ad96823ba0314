#pragma once

#include "document/layer.h"

/* Whether a layer, or one inside it, has that id. */
static inline bool scu_subtree_holds(const ScuLayer *layer, ScuLayerId id)
{
    bool holds = layer->id == id;
    for (int i = 0; !holds && i < scu_layer_child_count(layer); i++)
        holds = scu_subtree_holds(scu_layer_child(layer, i), id);
    return holds;
}

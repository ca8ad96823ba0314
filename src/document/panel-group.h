/* The group that holds one panel of a comic. shapes/shapes-layer.h says what it is made of. */
#pragma once

#include "document/document.h"

#define SCU_PANEL_MEMBER "panel"

static inline bool scu_layer_is_panel(const ScuLayer *layer)
{
    return scu_extras_member(&layer->extras, SCU_PANEL_MEMBER);
}

/* What each kind of live layer supplies. */
#include "document/live-layer.h"

const ScuLiveKind *scu_live_kind(const ScuLayer *layer)
{
    switch (layer->kind) {
    case SCU_LAYER_TEXT:
        return &scu_text_kind;

    case SCU_LAYER_SHAPES:
        return &scu_shapes_kind;

    case SCU_LAYER_LINES:
        return &scu_lines_kind;

    default:
        return NULL;
    }
}

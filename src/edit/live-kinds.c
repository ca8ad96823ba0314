/* What each kind of live layer supplies. */
#include "document/live-layer.h"

static bool draw_nothing(G_GNUC_UNUSED ScuDocument *draft, G_GNUC_UNUSED ScuLayer *layer,
                         G_GNUC_UNUSED ScuProgress *progress, G_GNUC_UNUSED GError **error)
{
    return true;
}

static bool refuse(G_GNUC_UNUSED const ScuLayer *layer, G_GNUC_UNUSED const ScuMatrix *matrix)
{
    return false;
}

static const ScuLiveKind undescribed = {draw_nothing, .can_transform = refuse};

const ScuLiveKind *scu_live_kind(const ScuLayer *layer)
{
    switch (layer->kind) {
    case SCU_LAYER_TEXT:
        return &scu_text_kind;

    case SCU_LAYER_SHAPES:
        return &scu_shapes_kind;

    case SCU_LAYER_LINES:
        return &undescribed;

    default:
        return NULL;
    }
}

/* Adjustment and fill layers. Both keep a description in the member "adjustment", and send paint to
 * their mask. An adjustment has no tiles, and is a step of the plan. A fill keeps the tiles that
 * were last drawn from its description, which cover the canvas. */
#pragma once

#include "compose/adjustment.h"
#include "document/document.h"

#include <scumble/projection.h>

extern const ScuMemberKind scu_adjustment_member;

/* The attachment in which a reader may keep the file's own form of a description. It goes when the
 * description changes. */
#define SCU_ADJUSTMENT_SOURCE "adjustment-source"

static inline bool scu_layer_is_described(const ScuLayer *layer)
{
    return layer->kind == SCU_LAYER_ADJUSTMENT || layer->kind == SCU_LAYER_FILL;
}

/* Gives a layer a description, and the kind that goes with it. It draws nothing. */
bool scu_layer_describe(ScuLayer *layer, json_object *description, GError **error);
/* Borrowed. NULL unless it is an adjustment layer. */
const ScuAdjustment *scu_layer_compiled_adjustment(const ScuLayer *layer);

/* Replaces a fill layer's tiles by new ones within `area`. `zoom` is below 1 in a rough preview. */
bool scu_fill_layer_draw(ScuLayer *layer, ScuRect area, double zoom, ScuProgress *progress,
                         GError **error);
/* Has a gradient or a pattern follow a change of the painting's plane. It draws nothing. */
bool scu_fill_layer_move(ScuLayer *layer, const ScuMatrix *matrix, GError **error);
/* Makes it a layer of plain paint, with the tiles that it has. */
void scu_layer_drop_description(ScuLayer *layer);

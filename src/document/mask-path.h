/* The path that a mask was drawn from in another program, so that it can go back there as a path.
 *
 * It is an attachment in that program's form, and a member that says where it now lies. It follows
 * the mask through moves, turns and scaling, and goes with any other change to the mask's paint. */
#pragma once

#include "base/projection.h"
#include "document/layer.h"

#define SCU_MASK_PATH "mask-path"

/* The matrix takes the path's own coordinates to the canvas. */
void scu_layer_set_mask_path(ScuLayer *layer, GBytes *path, const ScuMatrix *placing);
/* False if it has no path that is still true. */
bool scu_layer_mask_path_placing(const ScuLayer *layer, ScuMatrix *placing);
/* For a mask that has been transformed as a whole. */
void scu_layer_move_mask_path(ScuLayer *layer, const ScuMatrix *matrix);
/* Whether a step has changed the mask without moving its path. */
bool scu_layer_mask_path_is_outdated(const ScuLayer *layer, const ScuLayer *before);
void scu_layer_drop_mask_path(ScuLayer *layer);

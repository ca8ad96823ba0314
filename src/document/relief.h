/* Thick paint: a layer's plane of heights, and what becomes of it as the paint changes.
 *
 * A tile of heights is a tile of paint to all else, so it is resampled, masked and stored like one.
 * Its alpha is the height, and its red the gloss, premultiplied. */
#pragma once

#include "document/target.h"

enum { SCU_HEIGHT = SCU_A, SCU_GLOSS = SCU_R };

/* In pixels: what a height of 1 stands for. */
enum { SCU_GREATEST_HEIGHT = 128 };

/* Whether it, or any layer in it, has height. */
bool scu_layer_has_height(const ScuLayer *layer);
/* These give copies in which none has. */
ScuLayer *scu_layer_without_height(const ScuLayer *layer);
ScuDocument *scu_document_without_height(const ScuDocument *document);

/* Wherever the draft's paint has less alpha than the target had, its height falls in proportion. */
bool scu_height_follow_paint(ScuDocument *draft, const ScuTarget *target, GError **error);
/* Makes a tile of heights less the share that some paint covers. */
bool scu_height_cover(ScuTile *height, ScuTile *paint, ScuTile **made, GError **error);

/* The picture of a group's layers, lit, on nothing. */
bool scu_compose_children(const ScuDocument *document, const ScuLayer *group, ScuTileMap **paint,
                          ScuProgress *progress, GError **error);
/* Gives `merged` the paint of the layers of `parts`. If they are all plain paint, it gets their
 * heights and light too. Otherwise the light goes into its colours. */
bool scu_merge_thick_paint(const ScuDocument *document, const ScuLayer *parts, ScuLayer *merged,
                           ScuProgress *progress, GError **error);
/* Takes away the height that the layer's mask hides. */
bool scu_height_apply_mask(ScuLayer *layer, GError **error);

/* What all the rest of the program has to know about wet paint. src/wet/ makes it flow.
 *
 * A layer's pixels always show its paint as it is at that moment, wet or dry. Where it is wet, the
 * wet planes say how those pixels came about, so that they can be drawn again after a tick:
 *
 *     wash      which pixels are wet
 *     ground    the dry paint under them, for just the tiles that the wash has
 *     water, pigment, sediment    what flows, in cells of 4 x 4 pixels
 *
 * So paint dries by losing these planes, and any edit may ignore them: where it changes a pixel,
 * that pixel is dry from then on. */
#pragma once

#include "document/document.h"

enum { SCU_TICKS_A_SECOND = 60 };

static inline bool scu_layer_is_wet(const ScuLayer *layer)
{
    return layer->planes[SCU_PLANE_WASH];
}

bool scu_document_is_wet(const ScuDocument *document);

/* What the wet paint of a layer of that document is drawn from. */
struct ScuGlaze scu_layer_glaze(const ScuLayer *layer, const ScuDocument *document);

void scu_layer_dry(ScuLayer *layer);
/* Dries some pixels of a tile, or all of them if it cannot be read. It leaves the cells alone. */
void scu_layer_dry_pixels(ScuLayer *layer, ScuTilePos pos, const bool stays_wet[SCU_TILE_AREA]);

/* Whether an edit has changed the pixels or alpha lock of a wet layer and ignored its water. */
bool scu_layer_is_disturbed(const ScuLayer *layer, const ScuLayer *before);
/* Dries what such an edit has changed. */
void scu_layer_dry_changes(ScuLayer *layer, const ScuLayer *before);

/* Moving the planes by part of a tile takes the wash to tiles that have no ground. So the ground
 * is first completed with the rest of the pixels, and afterwards trimmed to the wash again. */
void scu_layer_complete_ground(ScuLayer *layer);
void scu_layer_trim_ground(ScuLayer *layer);

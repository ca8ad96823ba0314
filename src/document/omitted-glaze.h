/* All of a wash moves between two strokes, so its picture would make up most of an undo step. A
 * step leaves out those tiles of it that the wet planes would give again, and undo draws them. */
#pragma once

#include "document/document.h"

/* Borrowed. It stands in a step's paint for a tile that is left out, and is in no document. */
ScuTile *scu_omitted_glaze(void);

/* For `part`, which has what `whole`, a layer of the document, does not share with its twin on the
 * step's other side. That may be NULL. */
void scu_layer_omit_glaze(ScuLayer *part, const ScuLayer *whole, const ScuLayer *twin,
                          const ScuDocument *document);
/* For a layer of the document that is whole again. `paint` is what the step gave it. */
bool scu_layer_restore_glaze(ScuLayer *whole, const ScuTileMap *paint, const ScuDocument *document,
                             GError **error);

/* A smaller copy of a document, on which a tool can keep up with a drag. */
#pragma once

#include "document/document.h"
#include "edit/memo.h"

/* A tile has then become one pixel. */
enum { SCU_MAX_COARSENESS = SCU_TILE_SHIFT };

/* Makes a draft coarse. The layers in `whole`, a list of ScuLayerId, and those inside them keep all
 * of their paint; the others keep what lies within `visible`. */
bool scu_document_coarsen(ScuDocument *draft, int coarseness, ScuRect visible, const GArray *whole,
                          ScuMemo *memo, ScuProgress *progress, GError **error);

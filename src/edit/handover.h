/* What a painting gives away when it is exported. */
#pragma once

#include "document/document.h"

/* A draft to export in the document's place. It has no live selection, whose shape may be that of
 * erased paint, no layer name made from erased words, and no hidden merged picture. For a `layered`
 * format, which keeps what lies off the canvas, it notes the layers, masks and saved selections
 * that reach there. */
ScuDocument *scu_handover_copy(const ScuDocument *document, bool layered, GPtrArray *notes,
                               GError **error);

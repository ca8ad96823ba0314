/* Making and changing text layers. */
#pragma once

#include "document/text-layer.h"
#include "edit/text.h"

typedef struct {
    /* Both are for a preview, and otherwise NULL. */
    const ScuRect *visible;
    ScuTextCache *cache;
    ScuProgress *progress;
} ScuTextWork;

/* Gives a text layer of the draft's own a text, and draws it. A name that came from its words
 * follows them. `drawn` is left with no paint. */
bool scu_text_layer_write(ScuDocument *draft, ScuLayer *layer, const ScuText *text,
                          ScuTextWork work, ScuDrawnText *drawn, GError **error);
/* The same for a new active layer, which it gives, or else 0. */
ScuLayerId scu_text_layer_add(ScuDocument *draft, const ScuText *text, ScuTextWork work,
                              ScuDrawnText *drawn, GError **error);

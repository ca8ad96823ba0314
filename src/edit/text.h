/* Text as paint. Thread-safe. */
#pragma once

#include "base/typesetter.h"
#include "document/document.h"

typedef struct {
    ScuTileMap *paint;
    ScuRect rect; /* that the lines take up */
    char *family; /* of the font that was found */
} ScuSetText;

void scu_set_text_clear(ScuSetText *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuSetText, scu_set_text_clear)

/* Paints the part that lies on a document's canvas. Emoji keep their own colours, converted to its
 * profile, and take only the alpha of `color`. */
bool scu_text_set(const ScuText *text, ScuColor color, const ScuDocument *document, ScuSetText *set,
                  ScuProgress *progress, GError **error);

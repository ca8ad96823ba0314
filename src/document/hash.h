#pragma once

#include "document/document.h"

/* Hex digits that stand for the canvas, the layer tree, its properties, required members and every
 * pixel, in any process. Ids, the active layer, selections, attachments and how tiles are stored
 * make no difference. */
char *scu_document_hash(const ScuDocument *document, ScuProgress *progress, GError **error);

#pragma once

#include "document/document.h"

/* Leaves the same picture in one layer, or in one for each frame of an animation. Hidden layers are
 * dropped. */
bool scu_document_flatten(ScuDocument *draft, ScuProgress *progress, GError **error);

/* The shape that a line covers, as a polygon. Grain and soft edges are no part of it. */
#pragma once

#include "document/live-layer.h"

bool scu_lines_outline(const ScuDocument *document, const ScuLayer *layer, ScuOutlineFunc function,
                       void *context, ScuProgress *progress, GError **error);

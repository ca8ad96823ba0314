/* The brushes that a layer's lines were drawn with, each kept whole as an attachment. */
#pragma once

#include "document/extras.h"
#include "lines/line.h"

/* Attaches a brush, unless they have it already. */
bool scu_line_brush_keep(ScuExtras *extras, const ScuBrush *brush, ScuBrushKey *key,
                         GError **error);
/* Borrowed from the extras. Thread-safe. */
const ScuBrush *scu_line_brush_find(const ScuExtras *extras, ScuBrushKey key, GError **error);
/* Removes all but those in a set of ScuBrushKey pointers. */
void scu_line_brushes_keep_only(ScuExtras *extras, GHashTable *keys);

/* The part of a painting that an export holds, and its size. */
#pragma once

#include "formats/format.h"

/* In the document's own pixels. */
ScuRect scu_export_area(const ScuDocument *document, ScuArea area);
/* The height that goes with another width. */
int64_t scu_height_at_width(ScuRect area, int width);
/* Crops a draft to the area, and unless `width` is 0 scales it, keeping its size on paper. */
bool scu_document_fit_export(ScuDocument *draft, ScuArea area, int width, GError **error);

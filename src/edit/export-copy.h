/* What of a painting an export to another format holds, and at what size. */
#pragma once

#include "formats/format.h"

/* In the document's own pixels. */
ScuRect scu_export_area(const ScuDocument *document, ScuArea area);
/* The height that goes with another width. */
int64_t scu_height_at_width(ScuRect area, int width);
/* A draft to write in the document's place: as scu_handover_copy() gives it, without draft layers,
 * cropped to the options' area and scaled to their size. Its size on paper stays. `abilities` are
 * the format's. */
ScuDocument *scu_export_copy(const ScuDocument *document, const ScuExportOptions *options,
                             unsigned abilities, GPtrArray *notes, GError **error);

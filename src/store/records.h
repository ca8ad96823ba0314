/* The canvas and the layers in JSON. Whatever has its default is left out, and whatever this build
 * does not know is kept among the extras. */
#pragma once

#include "document/change.h"
#include "store/rows.h"

/* These two give text that the caller frees. `profile_id` is 0 for sRGB. */
char *scu_canvas_record_write(const ScuExcerpt *excerpt, int64_t profile_id);
char *scu_layer_record_write(const ScuLayerRecord *record);

/* In these two the rows only name the file in errors, and attachments come with no chunks yet. */
bool scu_canvas_record_read(const ScuRows *rows, const ScuRow *row, ScuExcerpt *excerpt,
                            int64_t *profile_id, GError **error);
/* The record then owns a new layer, which has no id yet. */
bool scu_layer_record_read(const ScuRows *rows, const ScuRow *row, ScuLayerRecord *record,
                           GError **error);

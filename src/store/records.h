/* The canvas and the layers in JSON. Whatever has its default is left out. */
#pragma once

#include "document/change.h"

/* These two give text that the caller frees. `profile_id` is 0 for sRGB. */
char *scu_canvas_record_write(const ScuExcerpt *excerpt, int64_t profile_id);
char *scu_layer_record_write(const ScuLayerRecord *record);

/* False if the text is no such record. */
bool scu_canvas_record_read(const char *text, size_t size, ScuExcerpt *excerpt,
                            int64_t *profile_id);
/* The record then owns a new layer, which has no id yet. */
bool scu_layer_record_read(const char *text, size_t size, ScuLayerRecord *record);

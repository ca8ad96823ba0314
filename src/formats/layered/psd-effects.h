/* A layer's effects, to and from the blocks of its record. */
#pragma once

#include "formats/layered/psd-patterns.h"

/* Gives the layer those that it can have, and notes the rest as lost. */
void scu_psd_read_effects(const PsdReading *reading, const PsdRecord *record, ScuLayer *layer);

/* The block that lists them, if it has any. */
void scu_psd_put_effects(GByteArray *to, const ScuExport *export, const ScuLayer *layer,
                         PsdPatterns *patterns);
/* Notes those that Photoshop has no room for. */
void scu_psd_note_effects(const ScuExport *export, const ScuLayer *layer);

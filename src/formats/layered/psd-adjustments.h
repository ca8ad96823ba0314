/* Photoshop's adjustment and fill layers, which are a tagged block each, to and from ours. */
#pragma once

#include "formats/layered/psd-patterns.h"

/* Makes a layer the adjustment or fill that its record is, if it is one that we have. Its kind then
 * tells. A fill gets its tiles, unless the record's own pixels cover the canvas. */
bool scu_psd_read_adjustment(const PsdReading *reading, const PsdRecord *record, ScuLayer *layer,
                             GError **error);

/* Appends the blocks of an adjustment or fill layer, and notes where Photoshop will differ. Any
 * other layer has none. The layer is the caller's copy, which takes what Photoshop can only have as
 * opacity. It `is_base` if other layers are clipped to it. */
bool scu_psd_put_adjustment(GByteArray *to, const ScuExport *export, ScuLayer *layer, bool is_base,
                            PsdPatterns *patterns, GError **error);

/* The keys of those blocks, as scu_psd_block() takes them. */
#define PSD_ADJUSTMENT_KEYS                                                                        \
    "SoCo|GdFl|PtFl|brit|CgEd|levl|curv|expA|vibA|hue2|blnc|blwh|phfl|mixr|selc|grdm|nvrt|post|"   \
    "thrs|clrL"

/* In the order of scu_color_range_names. */
extern const char *const scu_psd_black_white_keys[];

/* A vector mask with no painted one beside it stays a path while its layer is moved or scaled. */
#pragma once

#include "formats/layered/psd.h"

/* For a layer whose mask is the record's vector mask and no more. */
void scu_psd_keep_mask_path(const PsdRecord *record, ScuRect canvas, ScuLayer *layer);
/* Gives a new "vmsk" block's contents for the path where it now lies, or NULL if there is none or
 * the format cannot reach there. */
bool scu_psd_recall_mask_path(const ScuLayer *layer, ScuRect canvas, GByteArray **block,
                              GError **error);

/* From a PSD file's records to layers. */
#pragma once

#include "formats/layered/psd-pixels.h"

typedef struct {
    const PsdFile *file;
    const PsdColors *colors;
    ScuAssembly *assembly; /* whose sources are PsdPictures */
} PsdReading;

bool scu_psd_build_layers(const PsdReading *reading, GError **error);

/* Notes each thing in a record that its layer has no counterpart for. */
void scu_psd_name_losses(const PsdReading *reading, const PsdRecord *record, const ScuLayer *layer);

/* Decodes the pictures of a PSD file into tiles, on all cores. */
#pragma once

#include "formats/layered/psd-colors.h"
#include "formats/layered/psd-soft-mask.h"

/* A layer's paint or its mask. */
typedef struct {
    ScuDeferred deferred;
    ScuRect rect;
    bool is_mask;
    ScuReader channels[PSD_SLOTS]; /* a mask has only the first; one that is absent has no bytes */
    PsdOutline outline;            /* drawn in their place, if it has records */
    PsdSoftMask soft;              /* what is then made of a mask */
} PsdPicture;

/* Takes an array of PsdPicture. */
bool scu_psd_decode_layers(const PsdFile *file, const PsdColors *colors, const GArray *pictures,
                           ScuProgress *progress, GError **error);

/* Whether the merged picture is as large as the header says, without decoding it. */
bool scu_psd_check_merged(const PsdFile *file, GError **error);
bool scu_psd_decode_merged(const PsdFile *file, const PsdColors *colors, ScuTileMap **tiles,
                           ScuProgress *progress, GError **error);

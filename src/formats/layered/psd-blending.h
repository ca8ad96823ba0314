/* Photoshop's blending options and artboards. */
#pragma once

#include "formats/layered/psd-layers.h"

/* Gives a layer, whose properties and mask have been read, what its record has of them, and names
 * what is lost. */
bool scu_psd_read_blending(const PsdReading *reading, const PsdRecord *record, ScuLayer *layer,
                           GError **error);

/* Notes what Photoshop lacks. */
void scu_psd_note_blending(const ScuExport *export, const ScuLayer *layer);
/* A record's part for Blend If, with its length. The layer may be NULL. */
void scu_psd_put_blend_ranges(GByteArray *to, const ScuLayer *layer);
/* The tagged blocks for the other options. */
void scu_psd_put_blending(GByteArray *to, const ScuLayer *layer);

#define PSD_BLENDING_KEYS "brst|clbl|tsly|knko"
#define PSD_ARTBOARD_KEYS "artb|artd|abdd"

/* The part of the canvas that it covers. False if the record is no artboard. */
bool scu_psd_artboard_rect(const PsdRecord *record, ScuRect canvas, ScuRect *rect);
/* Whether it is the fill layer that stands for an artboard's colour, as that was read. */
bool scu_psd_is_artboard_color(const ScuLayer *layer);

/* Large layers that PackBits would not shrink, such as scans and grainy washes, are stored raw.
 * Their places in the file are then known in advance, so they are written together with the merged
 * picture, and each of their tiles is read and unpacked once for both. */
#pragma once

#include "formats/picture.h"
#include "io/output.h"

typedef struct PsdRawLayers PsdRawLayers;

/* It borrows the output, and the layers that it is given. */
PsdRawLayers *scu_psd_raw_layers_new(ScuOutput *output, const ScuPicture *merged, int depth);
void scu_psd_raw_layers_free(PsdRawLayers *layers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PsdRawLayers, scu_psd_raw_layers_free)

/* Whether a picture's colours, and perhaps its alpha, are best written in this way. */
bool scu_psd_raw_layers_suit(const PsdRawLayers *layers, const ScuPicture *picture,
                             bool with_alpha);
/* Leaves room at the output's end for that alpha, and then red, green and blue. */
bool scu_psd_raw_layers_add(PsdRawLayers *layers, const ScuPicture *picture, bool with_alpha,
                            GError **error);

/* The size of the `samples` below, for each row. 0 if there are no layers. */
size_t scu_psd_raw_layers_row_size(const PsdRawLayers *layers);
/* As scu_picture_read() of the merged picture, for whole rows of tiles. It also fills `samples`
 * with those rows of every layer. Thread-safe. */
bool scu_psd_raw_layers_read(const PsdRawLayers *layers, int first_row, int row_count,
                             uint8_t *pixels, size_t stride, uint8_t *samples, GError **error);
/* Puts those samples in their places. */
bool scu_psd_raw_layers_write(const PsdRawLayers *layers, int first_row, int row_count,
                              const uint8_t *samples, GError **error);

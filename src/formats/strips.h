/* Encodes a picture as horizontal strips: each on any core, and then all written in order. Only a
 * few strips a core are in memory, and the result does not depend on the number of cores. */
#pragma once

#include "formats/picture.h"

typedef struct {
    /* Straight RGBA. The row above the first is there too; above the picture it is zeros. */
    const uint8_t *pixels;
    size_t stride;
    int index, row_count;
    bool is_last;

    GByteArray *encoded; /* empty, for the encoder to fill */
    uint32_t checksum;   /* the encoder's own */
} ScuStrip;

typedef struct {
    int depth;
    void (*encode)(void *context, ScuStrip *strip);
    bool (*write)(void *context, const ScuStrip *strip, GError **error);
    void *context;
} ScuStripCoder;

/* Of every strip but perhaps the last: a power of two, and at least 16. */
int scu_strip_height(int width, int depth);

bool scu_strips_write(const ScuPicture *picture, const ScuStripCoder *coder, ScuProgress *progress,
                      GError **error);

/* Writes a picture as horizontal strips. Each core composes one, encodes it while it is still in
 * the cache, and writes it when its turn comes. The result does not depend on the number of
 * cores. */
#pragma once

#include "formats/picture.h"

typedef struct {
    uint8_t *pixels; /* as scu_picture_read() gives them, which the encoder may change */
    size_t stride;
    int index, row_count;
    bool is_last;

    uint8_t *extra;      /* for a coder that reads by itself */
    GByteArray *encoded; /* empty, for the encoder to fill */
    uint32_t checksum;   /* the encoder's own */
} ScuStrip;

typedef struct {
    int depth;
    void (*encode)(void *context, ScuStrip *strip);
    bool (*write)(void *context, const ScuStrip *strip, GError **error);
    void *context;
    /* If it is not NULL, it takes the place of scu_picture_read(), with so many extra bytes a row.
     */
    bool (*read)(void *context, ScuStrip *strip, GError **error);
    size_t extra_row_size;
} ScuStripCoder;

/* Of every strip but perhaps the last: whole rows of tiles. */
int scu_strip_height(const ScuPicture *picture, int depth);

bool scu_strips_write(const ScuPicture *picture, const ScuStripCoder *coder, ScuProgress *progress,
                      GError **error);

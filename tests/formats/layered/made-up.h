/* Small files in other programs' formats, put together by hand, for tests and as fuzzers' seeds. */
#pragma once

#include "formats/layered/layered.h"
#include "formats/layered/psd.h"

/* A painting with one of everything: groups, masks, clipping, locks, Unicode, paint off the canvas.
 * Its opacities are ones that a byte holds exactly. */
ScuDocument *made_up_painting(int width, int height);
/* One layer, "Placed", as if from a PSD file in which it was a smart object with these contents. */
ScuDocument *made_up_smart_object(const char *contents);
/* What a format's writer makes of a document. */
GBytes *made_up_file(const ScuFormat *format, const ScuDocument *document, int depth);

/* Names and their GBytes, which it takes, ended by NULL. */
#define made_up_zip(...) made_up_zip_of((const void *const[]){__VA_ARGS__})
GBytes *made_up_zip_of(const void *const *entries);
GBytes *made_up_text(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* One colour all over. */
GBytes *made_up_png(int width, int height, ScuColor color);

/* One layer, which covers the canvas, and the same pixels as the merged picture. */
typedef struct {
    int width, height, depth;
    PsdMode mode;
    PsdCompression compression;
    bool large;
    int channel_count;      /* of colours */
    const uint8_t *samples; /* big-endian, one channel after another */
    bool no_layer;
    const char *name;      /* in no stated encoding */
    const char *block_key; /* of one more tagged block */
    GBytes *block;
} MadeUpPsd;

GBytes *made_up_psd(MadeUpPsd psd);
/* A descriptor with a value of each type. */
GBytes *made_up_descriptor(void);

/* A Krita layer's pixels: one tile at 0, 0, of one pixel's bytes all over. */
GBytes *made_up_krita_tiles(const void *pixel, size_t size, bool compressed);

/* An NSKeyedArchiver archive of JSON, in which 'single quotes' will do. Objects have a "$class". */
GBytes *made_up_archive(const char *json);
/* Bytes as the two kinds of Procreate chunk. */
GBytes *made_up_lz4_chunk(const void *bytes, size_t size);
GBytes *made_up_lzo_chunk(const void *bytes, size_t size);

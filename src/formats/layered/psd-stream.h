/* The rows of a channel in a PSD file, however they are compressed. The merged picture is one
 * stream with the rows of all of its channels. */
#pragma once

#include "formats/layered/psd.h"

typedef struct {
    PsdCompression compression;
    int depth;
    size_t row_size, row_count;
    ScuReader data;
    size_t *row_starts; /* of packed rows, in `data` */
    uint8_t *inflated;
} PsdStream;

/* Checks, quickly and with no more memory than the file's size warrants, that the data can hold
 * that many rows. */
bool scu_psd_stream_open(PsdStream *stream, const PsdFile *file, ScuReader data, int width,
                         size_t row_count, GError **error);
void scu_psd_stream_clear(PsdStream *stream);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsdStream, scu_psd_stream_clear)

/* Inflates it if it needs that. After this, any thread may read any row. */
bool scu_psd_stream_load(PsdStream *stream, GError **error);

/* Copies a row of big-endian samples. */
bool scu_psd_stream_read(const PsdStream *stream, size_t row, uint8_t *to, GError **error);

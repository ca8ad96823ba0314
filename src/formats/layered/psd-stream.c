#include "formats/layered/psd-stream.h"

#include "io/deflate.h"
#include "io/packbits.h"

#include <string.h>

static bool fail_damaged(GError **error)
{
    return scu_fail(error, SCU_ERROR_DAMAGED, "Its pixels are cut short or damaged");
}

static bool index_packed_rows(PsdStream *stream, unsigned length_size)
{
    ScuReader lengths = scu_read_part(&stream->data, (uint64_t)stream->row_count * length_size);
    if (lengths.failed)
        return false;
    stream->row_starts = g_new(size_t, stream->row_count + 1);
    stream->row_starts[0] = 0;
    for (size_t row = 0; row < stream->row_count; row++) {
        uint64_t length = scu_read_unsigned(&lengths, length_size);
        if (length * SCU_PACKBITS_MAX_RATIO < stream->row_size ||
            length > stream->data.left - stream->row_starts[row])
            return false;
        stream->row_starts[row + 1] = stream->row_starts[row] + length;
    }
    return true;
}

bool scu_psd_stream_open(PsdStream *stream, const PsdFile *file, ScuReader data, int width,
                         size_t row_count, GError **error)
{
    PsdCompression compression = scu_read_u16(&data);
    size_t row_size = ((size_t)width * file->depth + 7) / 8;
    *stream = (PsdStream){compression, file->depth, row_size, row_count, data};
    uint64_t size = (uint64_t)row_size * row_count;
    switch (compression) {
    case PSD_RAW:
        return size <= data.left || fail_damaged(error);
    case PSD_PACKBITS:
        return index_packed_rows(stream, file->large ? 4 : 2) || fail_damaged(error);
    case PSD_ZIP:
    case PSD_ZIP_PREDICTED:
        return size / SCU_DEFLATE_MAX_RATIO < data.left || fail_damaged(error);
    }
    return fail_damaged(error);
}

void scu_psd_stream_clear(PsdStream *stream)
{
    g_free(stream->row_starts);
    g_free(stream->inflated);
    *stream = (PsdStream){0};
}

bool scu_psd_stream_load(PsdStream *stream, GError **error)
{
    if (stream->compression < PSD_ZIP)
        return true;
    size_t size = stream->row_size * stream->row_count;
    stream->inflated = g_try_malloc(size);
    if (!stream->inflated)
        return scu_fail(error, SCU_ERROR_LIMIT, "There is not enough memory for its pixels");
    bool sound = scu_inflate(stream->data, SCU_DEFLATE_ZLIB, stream->inflated, size);
    stream->data = (ScuReader){stream->inflated, size};
    return sound || fail_damaged(error);
}

/* Each sample is stored as its difference from the one before. Floats are first split into four
 * runs of bytes, from the most significant, and then taken byte by byte. */
static void undo_prediction(const PsdStream *stream, const uint8_t *from, uint8_t *to)
{
    unsigned sum = 0;
    if (stream->depth == 16) {
        for (size_t i = 0; i < stream->row_size; i += 2) {
            sum += (unsigned)from[i] << 8 | from[i + 1];
            to[i] = (uint8_t)(sum >> 8);
            to[i + 1] = (uint8_t)sum;
        }
        return;
    }
    size_t runs = stream->depth == 32 ? 4 : 1;
    for (size_t run = 0; run < runs; run++) {
        for (size_t i = run; i < stream->row_size; i += runs)
            to[i] = (uint8_t)(sum += *from++);
    }
}

bool scu_psd_stream_read(const PsdStream *stream, size_t row, uint8_t *to, GError **error)
{
    if (stream->compression == PSD_PACKBITS) {
        const size_t *start = &stream->row_starts[row];
        ScuReader packed = {stream->data.at + start[0], start[1] - start[0]};
        return scu_packbits_unpack(packed, to, stream->row_size) || fail_damaged(error);
    }
    const uint8_t *from = stream->data.at + row * stream->row_size;
    if (stream->compression == PSD_ZIP_PREDICTED)
        undo_prediction(stream, from, to);
    else
        memcpy(to, from, stream->row_size);
    return true;
}

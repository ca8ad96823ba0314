/* Whether libdeflate earns its place beside ISA-L, at unpacking pictures as the channels of a
 * 16-bit PSD hold them: bench-inflate FILE... */
#include "exchange/table.h"
#include "io/deflate.h"
#include "support/measure.h"

#include <libdeflate.h>

typedef struct {
    ScuReader packed;
    void *unpacked;
    size_t size;
} Stream;

static void with_libdeflate(void *context)
{
    const Stream *stream = context;
    if (!scu_inflate(stream->packed, SCU_DEFLATE_ZLIB, stream->unpacked, stream->size))
        g_error("libdeflate failed");
}

static void with_isal(void *context)
{
    const Stream *stream = context;
    if (!scu_inflate_start(stream->packed, stream->unpacked, stream->size))
        g_error("ISA-L failed");
}

/* Each sample is big-endian, and the difference from the one before. */
static GBytes *green_channel_of(const char *path)
{
    GError *error = NULL;
    g_autoptr(GBytes) file = scu_file_read(path, &error);
    g_autoptr(ScuImage) image = file ? scu_image_decode(file, NULL, &error) : NULL;
    g_autofree uint16_t *rgba =
        image ? scu_picture_pixels(&(ScuPicture){image->rect, .tiles = image->tiles}, 16, &error)
              : NULL;
    bench_check(error);
    size_t count = rgba ? scu_rect_area(image->rect) : 0;
    uint16_t *channel = g_new(uint16_t, count), before = 0;
    for (size_t i = 0; i < count; before = rgba[SCU_CHANNELS * i++ + SCU_G])
        channel[i] = GUINT16_TO_BE((uint16_t)(rgba[SCU_CHANNELS * i + SCU_G] - before));
    return g_bytes_new_take(channel, count * sizeof *channel);
}

int main(int count, char **arguments)
{
    bench_heading("Inflating");
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    for (int i = 1; i < count; i++) {
        g_autoptr(GBytes) channel = green_channel_of(arguments[i]);
        ScuReader raw = scu_reader_of(channel);
        size_t room = libdeflate_zlib_compress_bound(compressor, raw.left);
        g_autofree uint8_t *packed = g_malloc(room), *unpacked = g_malloc(raw.left);
        size_t size = libdeflate_zlib_compress(compressor, raw.at, raw.left, packed, room);
        Stream stream = {{packed, size}, unpacked, raw.left};
        g_autofree char *name = g_filename_display_basename(arguments[i]);
        bench_row(name, bench_median_ms(with_libdeflate, &stream, 15), "ISA-L",
                  bench_median_ms(with_isal, &stream, 15));
    }
    libdeflate_free_compressor(compressor);
    return 0;
}

/* Each strip is deflated by itself and ends on a byte with an empty block, so the strips can simply
 * follow one another; their checksums combine into that of the whole. */
#include "formats/deflate.h"

#include "formats/packing.h"
#include "formats/strips.h"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

static const uint8_t stream_header[] = {0x78, 0x01};

/* Deflate adds 5 bytes to each block that it cannot shrink. */
static size_t worst_size(size_t size)
{
    return size + size / 1024 + 1024;
}

/* How far back matches are sought, as a power of two. */
typedef enum { NEAR_WINDOW = 3, FULL_WINDOW = 15 } Window;

/* ISA-L's level 2 packs as tightly as zlib's level 3, at ten times the speed. */
static size_t deflate_blocks(uint8_t *to, const uint8_t *bytes, size_t size, bool last,
                             Window window)
{
    g_autofree struct isal_zstream *stream = g_malloc(sizeof *stream);
    g_autofree uint8_t *scratch = g_malloc(ISAL_DEF_LVL2_DEFAULT);
    isal_deflate_stateless_init(stream);
    stream->level = 2;
    stream->hist_bits = window;
    stream->level_buf = scratch;
    stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    stream->flush = last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = last;
    stream->next_in = (uint8_t *)bytes;
    stream->avail_in = size;
    stream->next_out = to;
    stream->avail_out = worst_size(size);
    int result = isal_deflate_stateless(stream);
    g_assert(result == COMP_OK);
    return stream->total_out;
}

/* Grain is full of chance matches that cost more bits and time than the bytes they replace, while
 * patterns and line art need them. A trial on a sample tells which this is. */
static Window choose_window(uint8_t *scratch, const uint8_t *bytes, size_t size)
{
    enum { SAMPLE_SIZE = 1 << 14 };
    if (size < 8 * SAMPLE_SIZE)
        return FULL_WINDOW;
    const uint8_t *sample = bytes + size / 2;
    size_t near = deflate_blocks(scratch, sample, SAMPLE_SIZE, true, NEAR_WINDOW);
    size_t full = deflate_blocks(scratch, sample, SAMPLE_SIZE, true, FULL_WINDOW);
    return near > SAMPLE_SIZE / 16 && near < full ? NEAR_WINDOW : FULL_WINDOW;
}

/* Appends a piece of a stream, which needs none of the others, and gives its checksum. */
static uint32_t add_piece(GByteArray *stream, const uint8_t *bytes, size_t size, bool first,
                          bool last)
{
    if (first)
        g_byte_array_append(stream, stream_header, sizeof stream_header);
    size_t start = stream->len;
    g_byte_array_set_size(stream, start + worst_size(size));
    uint8_t *to = stream->data + start;
    Window window = choose_window(to, bytes, size);
    g_byte_array_set_size(stream, start + deflate_blocks(to, bytes, size, last, window));
    return isal_adler32(1, bytes, size);
}

void scu_deflate(GByteArray *stream, const uint8_t *bytes, size_t size)
{
    scu_put_u32(stream, add_piece(stream, bytes, size, true, true));
}

typedef struct {
    int width, depth;
    ScuSamples which;
    int pixel_size, row_size;
    ScuStreamSink sink;
    void *context;
    uint32_t checksum;
} Deflation;

static size_t filtered_size(const Deflation *deflation, const ScuStrip *strip)
{
    return (size_t)(1 + deflation->row_size) * strip->row_count;
}

static void encode_strip(void *context, ScuStrip *strip)
{
    const Deflation *deflation = context;
    const ScuRowKernels *kernels = SCU_KERNELS(scu_row_kernels);
    int row_size = deflation->row_size, pixel_size = deflation->pixel_size;
    size_t spacing = row_size + 2 * SCU_ROW_MARGIN;
    g_autofree uint8_t *two_rows = g_malloc0(2 * spacing);
    size_t size = filtered_size(deflation, strip);
    g_autofree uint8_t *filtered = g_malloc(size);

    const uint8_t *above = NULL;
    for (int y = 0; y < strip->row_count; y++) {
        uint8_t *row = two_rows + y % 2 * spacing + SCU_ROW_MARGIN;
        uint8_t *to = filtered + (size_t)y * (1 + row_size);
        kernels->pack(row, strip->pixels + y * strip->stride, deflation->width, deflation->depth,
                      deflation->which);
        /* The row above the first is in another strip. */
        to[0] =
            above ? kernels->choose_filter(row, above, row_size, pixel_size) : SCU_ROW_FILTER_SUB;
        kernels->filter(to[0], to + 1, row, above, row_size, pixel_size);
        above = row;
    }
    strip->checksum = add_piece(strip->encoded, filtered, size, strip->index == 0, strip->is_last);
}

static bool write_strip(void *context, const ScuStrip *strip, GError **error)
{
    Deflation *deflation = context;
    deflation->checksum = adler32_combine(deflation->checksum, strip->checksum,
                                          (z_off_t)filtered_size(deflation, strip));
    if (strip->is_last)
        scu_put_u32(strip->encoded, deflation->checksum);
    return deflation->sink(deflation->context, strip->encoded->data, strip->encoded->len, error);
}

bool scu_deflate_picture(const ScuPicture *picture, int depth, ScuSamples which, ScuStreamSink sink,
                         void *context, ScuProgress *progress, GError **error)
{
    int width = picture->rect.width, pixel_size = (int)which * depth / 8;
    Deflation deflation = {width, depth, which, pixel_size, width * pixel_size, sink, context, 1};
    ScuStripCoder coder = {depth, encode_strip, write_strip, &deflation};
    return scu_strips_write(picture, &coder, progress, error);
}

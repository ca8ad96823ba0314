#include "io/deflate.h"

#include "io/packing.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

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

uint32_t scu_deflate_piece(GByteArray *stream, const uint8_t *bytes, size_t size, bool first,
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
    scu_put_u32(stream, scu_deflate_piece(stream, bytes, size, true, true));
}

/* Adler-32 is a sum of the bytes plus one, and a sum of those sums. In the second piece each sum
 * would have started from the first's and not from one. */
uint32_t scu_deflate_join_checksums(uint32_t first, uint32_t second, size_t second_size)
{
    const uint64_t modulus = 65521;
    uint64_t lead = (first & UINT16_MAX) + modulus - 1;
    uint64_t sum = (second & UINT16_MAX) + lead;
    uint64_t sum_of_sums = (first >> 16) + (second >> 16) + second_size % modulus * lead;
    return (uint32_t)(sum_of_sums % modulus << 16 | sum % modulus);
}

bool scu_inflate(ScuReader stream, ScuDeflateWrapper wrapper, void *to, size_t size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    enum libdeflate_result result =
        (wrapper == SCU_DEFLATE_ZLIB ? libdeflate_zlib_decompress : libdeflate_deflate_decompress)(
            inflater, stream.at, stream.left, to, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS;
}

bool scu_inflate_start(ScuReader stream, void *to, size_t size)
{
    g_autofree struct inflate_state *state = g_malloc(sizeof *state);
    isal_inflate_init(state);
    state->crc_flag = ISAL_ZLIB;
    state->next_in = (uint8_t *)stream.at;
    state->avail_in = MIN(stream.left, UINT32_MAX);
    state->next_out = to;
    state->avail_out = size;
    return isal_inflate(state) == ISAL_DECOMP_OK && state->avail_out == 0;
}

uint32_t scu_crc32(uint32_t before, const void *bytes, size_t size)
{
    return crc32_gzip_refl(before, bytes, size);
}

#include "tile/codec.h"

#include "base/error.h"
#include "tile/codec-kernels.h"

#define ZSTD_STATIC_LINKING_ONLY /* for the name of one parameter */
#include <zstd.h>

/* After it come the slices of noise as they are, and then the other slices in one zstd frame. */
typedef struct {
    ScuPredictor predictor;
    uint32_t kinds; /* a ScuSliceKind for each slice, two bits each */
} Heading;

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof(Heading) == 16);

/* What a thread keeps from one tile to the next. */
typedef struct {
    alignas(64) ScuSlice slices[SCU_SLICES];
    uint8_t packed[sizeof(Heading) + ZSTD_COMPRESSBOUND(sizeof(ScuPixels))];
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
} Scratch;

static void scratch_free(void *data)
{
    Scratch *scratch = data;
    ZSTD_freeCCtx(scratch->compressor);
    ZSTD_freeDCtx(scratch->decompressor);
    g_aligned_free(scratch);
}

static Scratch *own_scratch(void)
{
    static GPrivate key = G_PRIVATE_INIT(scratch_free);
    Scratch *scratch = g_private_get(&key);
    if (scratch)
        return scratch;
    scratch = g_aligned_alloc(1, sizeof *scratch, alignof(Scratch));
    scratch->compressor = ZSTD_createCCtx();
    scratch->decompressor = ZSTD_createDCtx();
    /* Residuals are noise or runs. Short matches in noise are chance, and cost more time and more
     * bytes than leaving it to the Huffman stage. */
    ZSTD_CCtx_setParameter(scratch->compressor, ZSTD_c_compressionLevel, -2);
    ZSTD_CCtx_setParameter(scratch->compressor, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(scratch->compressor, ZSTD_c_hashLog, 8);
    ZSTD_CCtx_setParameter(scratch->compressor, ZSTD_c_literalCompressionMode, ZSTD_ps_enable);
    g_private_set(&key, scratch);
    return scratch;
}

/* Adds a frame at `used` bytes into the scratch, and gives the new length. */
static size_t compress(Scratch *scratch, size_t used, const void *bytes, size_t size)
{
    size_t added = ZSTD_compress2(scratch->compressor, scratch->packed + used,
                                  sizeof scratch->packed - used, bytes, size);
    if (ZSTD_isError(added))
        g_error("Could not compress a tile: %s", ZSTD_getErrorName(added));
    return used + added;
}

static bool decompress(void *bytes, size_t size, const void *frames, size_t length)
{
    return ZSTD_decompressDCtx(own_scratch()->decompressor, bytes, size, frames, length) == size;
}

GBytes *scu_pixels_pack(const ScuPixels *pixels)
{
    const ScuCodecKernels *kernels = SCU_KERNELS(scu_codec_kernels);
    Scratch *scratch = own_scratch();
    Heading heading = {kernels->predict(scratch->slices, pixels)};
    size_t used = sizeof heading;
    size_t others = 0;
    for (int i = 0; i < SCU_SLICES; i++) {
        const ScuSlice *slice = &scratch->slices[i];
        ScuSliceKind kind = kernels->classify(slice);
        heading.kinds |= (uint32_t)kind << 2 * i;
        if (kind == SCU_SLICE_NOISE) {
            memcpy(scratch->packed + used, slice, sizeof *slice);
            used += sizeof *slice;
        } else if (kind == SCU_SLICE_OTHER) {
            memmove(&scratch->slices[others++], slice, sizeof *slice);
        }
    }
    memcpy(scratch->packed, &heading, sizeof heading);
    used = compress(scratch, used, scratch->slices, others * sizeof(ScuSlice));
    return g_bytes_new(scratch->packed, used);
}

static bool is_possible(const ScuPredictor *predictor)
{
    for (int colour = SCU_R; colour <= SCU_B; colour++) {
        if (!scu_channel_precedes(predictor->source[colour], colour))
            return false;
    }
    return predictor->coded <= SCU_CODE_STRAIGHT_LEVELS;
}

static bool unpack(const uint8_t *bytes, size_t size, ScuPixels *pixels)
{
    static const ScuSlice zero;
    Heading heading;
    if (size < sizeof heading)
        return false;
    memcpy(&heading, bytes, sizeof heading);
    ScuSlice *others = own_scratch()->slices;
    const uint8_t *slices[SCU_SLICES];
    size_t used = sizeof heading;
    size_t other_count = 0;
    for (int i = 0; i < SCU_SLICES; i++) {
        ScuSliceKind kind = heading.kinds >> 2 * i & 3;
        if (kind == SCU_SLICE_NOISE && size - used < sizeof(ScuSlice))
            return false;
        slices[i] = kind == SCU_SLICE_ZERO    ? (const uint8_t *)&zero
                    : kind == SCU_SLICE_NOISE ? bytes + used
                                              : (const uint8_t *)&others[other_count++];
        used += kind == SCU_SLICE_NOISE ? sizeof(ScuSlice) : 0;
    }
    if (!is_possible(&heading.predictor) ||
        !decompress(others, other_count * sizeof *others, bytes + used, size - used))
        return false;
    SCU_KERNELS(scu_codec_kernels)->restore(pixels, slices, &heading.predictor);
    return true;
}

bool scu_pixels_unpack(GBytes *packed, ScuPixels *pixels, GError **error)
{
    return unpack(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), pixels) ||
           scu_fail(error, SCU_ERROR_DAMAGED, "A piece of the paint is damaged");
}

GBytes *scu_coverage_pack(const ScuCoverage *coverage)
{
    Scratch *scratch = own_scratch();
    return g_bytes_new(scratch->packed, compress(scratch, 0, coverage, sizeof *coverage));
}

bool scu_coverage_unpack(GBytes *packed, ScuCoverage *coverage, GError **error)
{
    return decompress(coverage, sizeof *coverage, g_bytes_get_data(packed, NULL),
                      g_bytes_get_size(packed)) ||
           scu_fail(error, SCU_ERROR_DAMAGED, "A piece of a selection is damaged");
}

void scu_pixels_round_to_8_bits(ScuPixels *pixels)
{
    SCU_KERNELS(scu_codec_kernels)->round_to_8_bits(pixels);
}

#include "tile/codec.h"

#include "base/error.h"
#include "tile/codec-kernels.h"

#define ZSTD_STATIC_LINKING_ONLY /* for the name of one parameter */
#include <zstd.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof(ScuPredictor) == 12);

/* What a thread keeps from one tile to the next. */
typedef struct {
    ScuResiduals residuals;
    uint8_t packed[sizeof(ScuPredictor) + 2 * ZSTD_COMPRESSBOUND(sizeof(ScuResiduals) / 2)];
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
    Scratch *scratch = own_scratch();
    ScuResiduals *residuals = &scratch->residuals;
    ScuPredictor predictor = SCU_KERNELS(scu_codec_kernels)->predict(residuals, pixels);
    memcpy(scratch->packed, &predictor, sizeof predictor);
    size_t used = compress(scratch, sizeof predictor, residuals->low, sizeof residuals->low);
    used = compress(scratch, used, residuals->high, sizeof residuals->high);
    return g_bytes_new(scratch->packed, used);
}

static bool read_predictor(ScuPredictor *predictor, const uint8_t *bytes, size_t size)
{
    if (size < sizeof *predictor)
        return false;
    memcpy(predictor, bytes, sizeof *predictor);
    for (int colour = SCU_R; colour <= SCU_B; colour++) {
        if (!scu_channel_precedes(predictor->source[colour], colour))
            return false;
    }
    return true;
}

bool scu_pixels_unpack(GBytes *packed, ScuPixels *pixels, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(packed, &size);
    ScuResiduals *residuals = &own_scratch()->residuals;
    ScuPredictor predictor;
    if (!read_predictor(&predictor, bytes, size) ||
        !decompress(residuals, sizeof *residuals, bytes + sizeof predictor,
                    size - sizeof predictor))
        return scu_fail(error, SCU_ERROR_DAMAGED, "A piece of the paint is damaged");
    SCU_KERNELS(scu_codec_kernels)->restore(pixels, residuals, &predictor);
    return true;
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

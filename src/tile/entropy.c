#include "tile/entropy.h"

#define ZSTD_STATIC_LINKING_ONLY /* for the name of one parameter */
#include <zstd.h>

typedef struct {
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
} Contexts;

static void contexts_free(void *data)
{
    Contexts *contexts = data;
    ZSTD_freeCCtx(contexts->compressor);
    ZSTD_freeDCtx(contexts->decompressor);
    g_free(contexts);
}

static Contexts *own_contexts(void)
{
    static GPrivate key = G_PRIVATE_INIT(contexts_free);
    Contexts *contexts = g_private_get(&key);
    if (contexts)
        return contexts;
    contexts = g_new(Contexts, 1);
    *contexts = (Contexts){ZSTD_createCCtx(), ZSTD_createDCtx()};
    /* Residuals are noise or runs. Short matches in noise are chance, and cost more time and more
     * bytes than leaving it to the Huffman stage. */
    ZSTD_CCtx_setParameter(contexts->compressor, ZSTD_c_compressionLevel, -2);
    ZSTD_CCtx_setParameter(contexts->compressor, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(contexts->compressor, ZSTD_c_hashLog, 8);
    ZSTD_CCtx_setParameter(contexts->compressor, ZSTD_c_literalCompressionMode, ZSTD_ps_enable);
    g_private_set(&key, contexts);
    return contexts;
}

size_t scu_entropy_encode(void *frame, size_t room, const void *bytes, size_t size)
{
    size_t length = ZSTD_compress2(own_contexts()->compressor, frame, room, bytes, size);
    if (ZSTD_isError(length))
        g_error("Could not compress: %s", ZSTD_getErrorName(length));
    return length;
}

bool scu_entropy_decode(void *bytes, size_t size, const void *frames, size_t length)
{
    return ZSTD_decompressDCtx(own_contexts()->decompressor, bytes, size, frames, length) == size;
}

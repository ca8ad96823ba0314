#include "tile/codec.h"

#include "base/error.h"
#include "tile/codec-kernels.h"
#include "tile/entropy.h"

/* After it come the slices of noise as they are, and then the other slices in one zstd frame. */
typedef struct {
    ScuPredictor predictor;
    uint32_t kinds; /* a ScuSliceKind for each slice, two bits each */
} Heading;

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof(Heading) == 16);

/* What a thread keeps from one tile to the next. */
typedef struct {
    alignas(64) ScuSlice slices[SCU_SLICES];
    uint8_t packed[sizeof(Heading) + SCU_FRAME_ROOM(sizeof(ScuPixels))];
} Scratch;

static Scratch *own_scratch(void)
{
    static GPrivate key = G_PRIVATE_INIT(g_aligned_free);
    if (!g_private_get(&key))
        g_private_set(&key, g_aligned_alloc(1, sizeof(Scratch), alignof(Scratch)));
    return g_private_get(&key);
}

/* Adds a frame at `used` bytes into the scratch, and gives the new length. */
static size_t compress(Scratch *scratch, size_t used, const void *bytes, size_t size)
{
    return used +
           scu_entropy_encode(scratch->packed + used, sizeof scratch->packed - used, bytes, size);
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
        !scu_entropy_decode(others, other_count * sizeof *others, bytes + used, size - used))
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
    return scu_entropy_decode(coverage, sizeof *coverage, g_bytes_get_data(packed, NULL),
                              g_bytes_get_size(packed)) ||
           scu_fail(error, SCU_ERROR_DAMAGED, "A piece of a selection is damaged");
}

void scu_pixels_round_to_8_bits(ScuPixels *pixels)
{
    SCU_KERNELS(scu_codec_kernels)->round_to_8_bits(pixels);
}

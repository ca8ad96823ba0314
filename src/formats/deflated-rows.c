/* Each strip is deflated by itself and ends on a byte with an empty block, so the strips can simply
 * follow one another; their checksums combine into that of the whole. */
#include "formats/deflated-rows.h"

#include "formats/strips.h"
#include "io/packing.h"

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
    strip->checksum =
        scu_deflate_piece(strip->encoded, filtered, size, strip->index == 0, strip->is_last);
}

static bool write_strip(void *context, const ScuStrip *strip, GError **error)
{
    Deflation *deflation = context;
    deflation->checksum = scu_deflate_join_checksums(deflation->checksum, strip->checksum,
                                                     filtered_size(deflation, strip));
    if (strip->is_last)
        scu_put_u32(strip->encoded, deflation->checksum);
    return deflation->sink(deflation->context, strip->encoded->data, strip->encoded->len, error);
}

bool scu_deflate_picture(const ScuPicture *picture, int depth, ScuSamples which, ScuStreamSink sink,
                         void *context, ScuProgress *progress, GError **error)
{
    int width = picture->rect.width;
    Deflation deflation = {
        width, depth,   which, scu_row_size(1, depth, which), scu_row_size(width, depth, which),
        sink,  context, 1};
    ScuStripCoder coder = {MAX(depth, 8), encode_strip, write_strip, &deflation};
    return scu_strips_write(picture, &coder, progress, error);
}

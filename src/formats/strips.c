#include "formats/strips.h"

#include "base/parallel.h"
#include "base/progress.h"

enum {
    STRIP_BYTES = 1 << 19,
    MIN_STRIP_HEIGHT = 16,
    STRIPS_A_THREAD = 4,
    MAX_BAND_BYTES = 1 << 26,
    CACHE_LINE = 64,
};

/* A band is the strips that are composed together. One is written while the next is encoded. */
typedef struct {
    ScuStrip *strips;
    int count;
} Band;

typedef struct {
    const ScuStripCoder *coder;
    Band encoding, writing;
} Pipeline;

int scu_strip_height(int width, int depth)
{
    int height = MIN_STRIP_HEIGHT;
    while (height * scu_rgba_size(depth) * width < STRIP_BYTES)
        height *= 2;
    return height;
}

static bool write_band(const ScuStripCoder *coder, Band band, GError **error)
{
    for (int i = 0; i < band.count; i++) {
        if (!coder->write(coder->context, &band.strips[i], error))
            return false;
    }
    return true;
}

static bool write_or_encode(void *context, size_t index, GError **error)
{
    const Pipeline *pipeline = context;
    if (index == 0)
        return write_band(pipeline->coder, pipeline->writing, error);
    pipeline->coder->encode(pipeline->coder->context, &pipeline->encoding.strips[index - 1]);
    return true;
}

/* Whole strips and whole rows of tiles. */
static int band_height(int strip_height, size_t stride)
{
    int unit = MAX(strip_height, SCU_TILE_SIDE);
    int wanted =
        MIN(strip_height * STRIPS_A_THREAD * scu_thread_count(), (int)(MAX_BAND_BYTES / stride));
    return MAX(wanted / unit, 1) * unit;
}

bool scu_strips_write(const ScuPicture *picture, const ScuStripCoder *coder, ScuProgress *progress,
                      GError **error)
{
    int width = picture->rect.width, height = picture->rect.height;
    g_assert(width > 0 && height > 0);
    int strip_height = scu_strip_height(width, coder->depth);
    /* An odd number of cache lines, so that a tile's rows spread over the cache's sets. */
    size_t stride = ((width * scu_rgba_size(coder->depth) / CACHE_LINE + 1) | 1) * CACHE_LINE;
    int rows_a_band = MIN(band_height(strip_height, stride), height);
    int strips_a_band = (rows_a_band + strip_height - 1) / strip_height;

    uint8_t *row_above = g_aligned_alloc(rows_a_band + 1, stride, CACHE_LINE);
    uint8_t *pixels = row_above + stride;
    memset(row_above, 0, stride);
    g_autofree ScuStrip *strips = g_new0(ScuStrip, 2 * strips_a_band);
    for (int i = 0; i < 2 * strips_a_band; i++)
        strips[i].encoded = g_byte_array_new();

    Pipeline pipeline = {coder, {strips}, {strips + strips_a_band}};
    bool going = true;
    for (int top = 0; going && top < height; top += rows_a_band) {
        int rows = MIN(rows_a_band, height - top);
        Band band = {pipeline.encoding.strips};
        for (int y = 0; y < rows; y += strip_height, band.count++) {
            band.strips[band.count] = (ScuStrip){
                .pixels = pixels + y * stride,
                .stride = stride,
                .index = (top + y) / strip_height,
                .row_count = MIN(strip_height, rows - y),
                .is_last = top + y + strip_height >= height,
                .encoded = g_byte_array_set_size(band.strips[band.count].encoded, 0),
            };
        }
        going = scu_progress_report(progress, (double)top / height, error) &&
                scu_picture_read(picture, top, rows, coder->depth, pixels, stride, error) &&
                scu_parallel_try(1 + band.count, write_or_encode, &pipeline, NULL, error);
        memcpy(row_above, pixels + (rows - 1) * stride, stride);
        pipeline.encoding = pipeline.writing;
        pipeline.writing = band;
    }
    going = going && write_band(coder, pipeline.writing, error);

    for (int i = 0; i < 2 * strips_a_band; i++)
        g_byte_array_unref(strips[i].encoded);
    g_aligned_free(row_above);
    return going;
}

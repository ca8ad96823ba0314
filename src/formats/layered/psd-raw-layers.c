#include "formats/layered/psd-raw-layers.h"

#include "formats/layered/plane-kernels.h"
#include "formats/layered/psd.h"
#include "formats/strips.h"
#include "tile/residence.h"

enum {
    LEAST_TILES = 256,
    SAMPLED_TILES = 32,
    MOST_STRIP_BYTES = 32 << 20,
    MOST_LAYERS = 64, /* whose tiles are in memory together */
};

/* PackBits is used if it saves more than this share of the sample. */
static const double least_saving = 0.03;

static const uint16_t heading = PSD_RAW;

typedef struct {
    ScuRect rect;
    const ScuTileMap *tiles;
    int channel_count;
    uint64_t start;    /* of its first channel, in the file */
    size_t row_offset; /* the row sizes of all the channels before its own */
} Layer;

struct PsdRawLayers {
    ScuOutput *output;
    const ScuPicture *merged;
    int depth;
    GArray *layers;
    size_t row_size;
};

PsdRawLayers *scu_psd_raw_layers_new(ScuOutput *output, const ScuPicture *merged, int depth)
{
    PsdRawLayers layers = {output, merged, depth, g_array_new(false, false, sizeof(Layer))};
    return g_memdup2(&layers, sizeof layers);
}

void scu_psd_raw_layers_free(PsdRawLayers *layers)
{
    g_array_unref(layers->layers);
    g_free(layers);
}

static int channel_count(bool with_alpha)
{
    return with_alpha ? SCU_CHANNELS : SCU_CHANNELS - 1;
}

/* Alpha, if there is any, comes first. */
static int nth_channel(int index, int count)
{
    return count == SCU_CHANNELS ? (index + SCU_A) % SCU_CHANNELS : index;
}

static size_t channel_row_size(const PsdRawLayers *layers, int width)
{
    return (size_t)width * layers->depth / 8;
}

static bool split_tile(const PsdRawLayers *layers, ScuTile *tile, ScuSamplePlanes *to,
                       GError **error)
{
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return false;
    SCU_KERNELS(scu_plane_kernels)->split(to, pixels, layers->depth);
    scu_tile_unpin(tile);
    scu_tile_end_pass(tile);
    return true;
}

/* What PackBits would save on a tile, as a share. All of it if the tile cannot be read, so that the
 * usual way of writing reports the error. */
static double saving_on(const PsdRawLayers *layers, ScuTile *tile, int channels)
{
    ScuSamplePlanes planes = {0};
    if (!split_tile(layers, tile, &planes, NULL))
        return 1;
    uint8_t packed[sizeof *planes.plane + SCU_PLANE_SLACK];
    size_t size = channel_row_size(layers, SCU_TILE_AREA), packed_size = 0;
    for (int i = 0; i < channels; i++)
        packed_size += SCU_KERNELS(scu_plane_kernels)->pack(packed, planes.plane[i], size);
    return 1 - (double)packed_size / (double)(channels * size);
}

/* The tiles of a picture that shows them just as they are, or else NULL. */
static const ScuTileMap *plain_tiles(const ScuPicture *picture)
{
    const ScuPlan *plan = picture->plan;
    if (!plan || picture->colors || plan->steps->len != 1 || plan->background.a > 0)
        return NULL;
    const ScuStep *step = &g_array_index(plan->steps, ScuStep, 0);
    bool is_plain = step->kind == SCU_STEP_LAYER && !step->mask && !step->floating &&
                    step->how.opacity == 1 && !step->how.atop &&
                    scu_blending_takes_source_as_is(&step->how);
    return is_plain ? step->pixels : NULL;
}

static bool has_room(const PsdRawLayers *layers, size_t row_size)
{
    size_t strip_size =
        (layers->row_size + row_size) * scu_strip_height(layers->merged, layers->depth);
    return layers->layers->len < MOST_LAYERS && strip_size <= MOST_STRIP_BYTES;
}

bool scu_psd_raw_layers_suit(const PsdRawLayers *layers, const ScuPicture *picture, bool with_alpha)
{
    ScuRect rect = picture->rect, tiles = scu_tiles_touching(rect);
    int channels = channel_count(with_alpha);
    if (!plain_tiles(picture) || layers->merged->composer || scu_rect_area(tiles) < LEAST_TILES ||
        !scu_rect_equal(scu_rect_intersect(rect, layers->merged->rect), rect) ||
        !has_room(layers, channels * channel_row_size(layers, rect.width)))
        return false;
    /* A lattice by the golden ratio covers the layer evenly. The tiles at its edge may be cut. */
    const double golden = 0.6180339887498949;
    ScuRect inner = MIN(tiles.width, tiles.height) > 2 ? scu_rect_grow(tiles, -1) : tiles;
    double saving = 0;
    for (int i = 0; i < SAMPLED_TILES && saving <= least_saving; i++) {
        ScuTilePos pos = {inner.x + (int)(fmod((i + 1) * golden, 1) * inner.width),
                          inner.y + (2 * i + 1) * inner.height / (2 * SAMPLED_TILES)};
        saving += saving_on(layers, scu_tile_map_get(plain_tiles(picture), pos), channels) /
                  SAMPLED_TILES;
    }
    return saving <= least_saving;
}

bool scu_psd_raw_layers_add(PsdRawLayers *layers, const ScuPicture *picture, bool with_alpha,
                            GError **error)
{
    Layer layer = {picture->rect, plain_tiles(picture), channel_count(with_alpha),
                   scu_output_size(layers->output), layers->row_size};
    size_t row_size = channel_row_size(layers, picture->rect.width);
    g_array_append_val(layers->layers, layer);
    layers->row_size += layer.channel_count * row_size;
    for (int i = 0; i < layer.channel_count; i++) {
        if (!scu_output_write(layers->output, &heading, sizeof heading, error) ||
            !scu_output_skip(layers->output, (uint64_t)row_size * picture->rect.height, error))
            return false;
    }
    return true;
}

size_t scu_psd_raw_layers_row_size(const PsdRawLayers *layers)
{
    return layers->row_size;
}

static ScuRect strip_rect(const PsdRawLayers *layers, int first_row, int row_count)
{
    ScuRect all = layers->merged->rect;
    return (ScuRect){all.x, all.y + first_row, all.width, row_count};
}

/* Where a channel's row is among a strip's samples, which hold one channel after another. */
static size_t place_of_row(const PsdRawLayers *layers, const Layer *layer, int channel,
                           ScuRect strip, int y)
{
    size_t row_size = channel_row_size(layers, layer->rect.width);
    return (layer->row_offset + channel * row_size) * strip.height + (y - strip.y) * row_size;
}

static bool read_layer_tile(const PsdRawLayers *layers, const Layer *layer, ScuTilePos pos,
                            ScuRect strip, uint8_t *samples, GError **error)
{
    ScuRect part = scu_rect_intersect(scu_tile_rect(pos), layer->rect);
    if (scu_rect_is_empty(part))
        return true;
    ScuSamplePlanes planes;
    if (!split_tile(layers, scu_tile_map_get(layer->tiles, pos), &planes, error))
        return false;
    size_t row_size = channel_row_size(layers, layer->rect.width);
    size_t tile_row_size = channel_row_size(layers, SCU_TILE_SIDE);
    size_t size = channel_row_size(layers, part.width);
    for (int i = 0; i < layer->channel_count; i++) {
        const uint8_t *from = planes.plane[nth_channel(i, layer->channel_count)] +
                              channel_row_size(layers, scu_index_in_tile(part.x, part.y));
        uint8_t *to = samples + place_of_row(layers, layer, i, strip, part.y) +
                      channel_row_size(layers, part.x - layer->rect.x);
        for (int y = 0; y < part.height; y++)
            memcpy(to + y * row_size, from + y * tile_row_size, size);
    }
    return true;
}

bool scu_psd_raw_layers_read(const PsdRawLayers *layers, int first_row, int row_count,
                             uint8_t *pixels, size_t stride, uint8_t *samples, GError **error)
{
    ScuRect strip = strip_rect(layers, first_row, row_count), tiles = scu_tiles_touching(strip);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuPicture merged = *layers->merged;
        ScuRect part = merged.rect = scu_rect_intersect(scu_tile_rect(pos), strip);
        uint8_t *to = pixels + (part.y - strip.y) * stride +
                      (part.x - strip.x) * scu_rgba_size(layers->depth);
        if (!scu_picture_read(&merged, 0, part.height, layers->depth, to, stride, error))
            return false;
        for (guint n = 0; n < layers->layers->len; n++) {
            if (!read_layer_tile(layers, &g_array_index(layers->layers, Layer, n), pos, strip,
                                 samples, error))
                return false;
        }
    }
    return true;
}

bool scu_psd_raw_layers_write(const PsdRawLayers *layers, int first_row, int row_count,
                              const uint8_t *samples, GError **error)
{
    ScuRect strip = strip_rect(layers, first_row, row_count);
    for (guint n = 0; n < layers->layers->len; n++) {
        const Layer *layer = &g_array_index(layers->layers, Layer, n);
        ScuRect rect = layer->rect, part = scu_rect_intersect(strip, rect);
        uint64_t row_size = channel_row_size(layers, rect.width);
        for (int i = 0; i < layer->channel_count && !scu_rect_is_empty(part); i++) {
            uint64_t start = layer->start + i * (sizeof heading + row_size * rect.height);
            if (!scu_output_write_at(layers->output,
                                     start + sizeof heading + (part.y - rect.y) * row_size,
                                     samples + place_of_row(layers, layer, i, strip, part.y),
                                     (size_t)(part.height * row_size), error))
                return false;
        }
    }
    return true;
}

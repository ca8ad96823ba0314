/* The unit of work is a band: one row of tiles of one picture. Packed rows can be found without
 * unpacking those before them, so the bands of many pictures are decoded at once, straight from the
 * file. Deflated channels must be inflated whole first, which is why pictures go in batches. */
#include "formats/layered/psd-pixels.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "formats/layered/plane-kernels.h"
#include "formats/layered/psd-stream.h"
#include "tile/convert.h"

#include <stdatomic.h>
#include <string.h>

enum { BATCH_PIXELS_A_THREAD = 1 << 22 };

typedef struct {
    const PsdStream *stream; /* NULL if the channel is absent */
    size_t first_row;
} Plane;

typedef struct {
    ScuRect rect;
    const PsdColors *colors;
    Plane planes[PSD_SLOTS];
    bool matted;
    atomic_bool never_matted;
    ScuTileMap **tiles;
    GMutex lock; /* of the map */
} Decoding;

typedef struct {
    Decoding *decoding;
    int tile_row;
} Band;

/* Scratch for one row. */
typedef struct {
    uint8_t *channels[PSD_SLOTS];
    uint16_t *samples;
} Row;

/* Most files need nothing but their channels interleaved. */
static bool is_plain(const Decoding *decoding)
{
    const PsdColors *colors = decoding->colors;
    return colors->depth == 8 && !decoding->matted &&
           (colors->mode == PSD_RGB || colors->mode == PSD_GRAY);
}

static void convert_row(Decoding *decoding, const Row *row, void *rgba)
{
    const PsdColors *colors = decoding->colors;
    int width = decoding->rect.width, count = colors->color_count;
    if (is_plain(decoding)) {
        const uint8_t *planes[] = {row->channels[0], row->channels[1 % count],
                                   row->channels[2 % count], row->channels[PSD_ALPHA_SLOT]};
        SCU_KERNELS(scu_plane_kernels)->interleave(rgba, planes, width);
        return;
    }
    for (int i = 0; i < count; i++)
        scu_psd_widen(row->samples + i, count + 1, row->channels[i], width, colors->depth);
    int alpha_depth = decoding->planes[PSD_ALPHA_SLOT].stream ? colors->depth : 8;
    scu_psd_widen(row->samples + count, count + 1, row->channels[PSD_ALPHA_SLOT], width,
                  alpha_depth);
    if (decoding->matted && !scu_psd_remove_matte(colors, row->samples, width))
        decoding->never_matted = true;
    scu_psd_to_rgba(colors, row->samples, rgba, width);
}

/* Fills the rows of RGBA that lie under `area`, a row of whole tiles. */
static bool decode_rows(Decoding *decoding, ScuRect area, uint8_t *pixels, size_t stride,
                        size_t pixel_size, GError **error)
{
    ScuRect rect = decoding->rect;
    size_t spacing = (size_t)rect.width * sizeof(float) + SCU_PLANE_SLACK;
    g_autofree uint8_t *channels = g_malloc0_n(PSD_SLOTS, spacing);
    g_autofree uint16_t *samples = g_new(uint16_t, (size_t)rect.width * PSD_SLOTS);
    Row row = {.samples = samples};
    for (int slot = 0; slot < PSD_SLOTS; slot++)
        row.channels[slot] = channels + slot * spacing;
    memset(row.channels[PSD_ALPHA_SLOT], UINT8_MAX, rect.width);

    size_t left = (rect.x - area.x) * pixel_size, right = left + rect.width * pixel_size;
    for (int y = area.y - rect.y; y < scu_rect_bottom(area) - rect.y; y++, pixels += stride) {
        if (y < 0 || y >= rect.height) {
            memset(pixels, 0, stride);
            continue;
        }
        for (int slot = 0; slot < PSD_SLOTS; slot++) {
            Plane plane = decoding->planes[slot];
            if (plane.stream &&
                !scu_psd_stream_read(plane.stream, plane.first_row + y, row.channels[slot], error))
                return false;
        }
        convert_row(decoding, &row, pixels + left);
        memset(pixels, 0, left);
        memset(pixels + right, 0, stride - right);
    }
    return true;
}

static bool decode_band(void *context, size_t index, GError **error)
{
    Band band = g_array_index((GArray *)context, Band, index);
    Decoding *decoding = band.decoding;
    ScuRect tiles = scu_tiles_touching(decoding->rect);
    ScuRect area = scu_tile_rect((ScuTilePos){tiles.x, band.tile_row});
    bool plain = is_plain(decoding);
    size_t pixel_size = scu_rgba_size(plain ? 8 : 16), tile_size = SCU_TILE_SIDE * pixel_size;
    size_t stride = tiles.width * tile_size + SCU_PLANE_SLACK;
    g_autofree uint8_t *pixels = g_malloc_n(SCU_TILE_SIDE, stride);
    if (!decode_rows(decoding, area, pixels, stride, pixel_size, error))
        return false;

    for (int column = 0; column < tiles.width; column++) {
        ScuDraft *draft = scu_draft_new();
        (plain ? scu_convert()->from_straight8 : scu_convert()->from_straight16)(
            scu_draft_write(draft), pixels + column * tile_size, stride);
        ScuTile *tile = scu_draft_freeze(draft);
        g_mutex_lock(&decoding->lock);
        scu_tile_map_set(decoding->tiles, (ScuTilePos){tiles.x + column, band.tile_row}, tile);
        g_mutex_unlock(&decoding->lock);
    }
    return true;
}

static bool decode(Decoding *decodings, size_t count, ScuProgress *progress, GError **error)
{
    g_autoptr(GArray) bands = g_array_new(FALSE, FALSE, sizeof(Band));
    for (size_t i = 0; i < count; i++) {
        g_mutex_init(&decodings[i].lock);
        ScuRect tiles = scu_tiles_touching(decodings[i].rect);
        for (Band band = {&decodings[i], tiles.y}; band.tile_row < scu_rect_bottom(tiles);
             band.tile_row++)
            g_array_append_val(bands, band);
    }
    bool done = scu_parallel_try(bands->len, decode_band, bands, progress, error);
    for (size_t i = 0; i < count; i++)
        g_mutex_clear(&decodings[i].lock);
    return done;
}

static bool load_stream(void *context, size_t index, GError **error)
{
    return scu_psd_stream_load((PsdStream *)context + index, error);
}

static bool decode_batch(const PsdFile *file, const PsdColors *colors, const PsdPicture *pictures,
                         size_t count, ScuProgress *progress, GError **error)
{
    /* A mask is gray whatever the file's colours, and is no amount of light. */
    PsdColors mask_colors = {PSD_GRAY, file->depth, 1};
    g_autofree Decoding *decodings = g_new0(Decoding, count);
    g_autofree PsdStream *streams = g_new0(PsdStream, count * PSD_SLOTS);
    size_t opened = 0;
    bool done = true;
    for (size_t i = 0; i < count; i++) {
        const PsdPicture *picture = &pictures[i];
        decodings[i].rect = picture->rect;
        decodings[i].colors = picture->is_mask ? &mask_colors : colors;
        decodings[i].tiles = picture->deferred.tiles;
        if (done && picture->outline.records.at)
            done = scu_psd_outline_draw(&picture->outline, picture->deferred.tiles, NULL, error);
        for (int slot = 0; done && slot < PSD_SLOTS; slot++) {
            if (picture->channels[slot].left == 0)
                continue;
            decodings[i].planes[slot].stream = &streams[opened];
            done = scu_psd_stream_open(&streams[opened++], file, picture->channels[slot],
                                       picture->rect.width, picture->rect.height, error);
        }
    }
    done = done && scu_parallel_try(opened, load_stream, streams, NULL, error) &&
           decode(decodings, count, progress, error);
    for (size_t i = 0; done && i < count; i++) {
        if (!scu_rect_is_empty(pictures[i].soft.rect))
            done = scu_psd_soft_mask_draw(&pictures[i].soft, pictures[i].deferred.tiles, error);
    }
    for (size_t i = 0; i < opened; i++)
        scu_psd_stream_clear(&streams[i]);
    return done;
}

bool scu_psd_decode_layers(const PsdFile *file, const PsdColors *colors, const GArray *pictures,
                           ScuProgress *progress, GError **error)
{
    const PsdPicture *all = (const PsdPicture *)pictures->data;
    double total = 1, done = 0;
    for (guint i = 0; i < pictures->len; i++)
        total += (double)all[i].deferred.pixels;
    for (guint first = 0, end = 0; first < pictures->len; first = end) {
        double from = done;
        while (end < pictures->len && done - from < BATCH_PIXELS_A_THREAD * scu_thread_count())
            done += (double)all[end++].deferred.pixels;
        g_autoptr(ScuProgress) stage = scu_progress_stage(progress, from / total, done / total);
        if (!decode_batch(file, colors, all + first, end - first, stage, error))
            return false;
    }
    return true;
}

static bool open_merged(PsdStream *stream, const PsdFile *file, GError **error)
{
    return scu_psd_stream_open(stream, file, file->merged, (int)file->width,
                               (size_t)file->height * file->channel_count, error);
}

bool scu_psd_check_merged(const PsdFile *file, GError **error)
{
    g_auto(PsdStream) stream = {0};
    return open_merged(&stream, file, error);
}

bool scu_psd_decode_merged(const PsdFile *file, const PsdColors *colors, ScuTileMap **tiles,
                           ScuProgress *progress, GError **error)
{
    g_auto(PsdStream) stream = {0};
    if (!open_merged(&stream, file, error) || !scu_psd_stream_load(&stream, error))
        return false;
    Decoding decoding = {{0, 0, (int)file->width, (int)file->height}, colors, .tiles = tiles};
    for (int i = 0; i < colors->color_count; i++)
        decoding.planes[i] = (Plane){&stream, i * file->height};
    if (file->merged_has_alpha) {
        decoding.planes[PSD_ALPHA_SLOT] = (Plane){&stream, colors->color_count * file->height};
        decoding.matted = file->mode != PSD_INDEXED;
    }
    if (!decode(&decoding, 1, progress, error))
        return false;
    /* Some programs store straight colours, and only the pixels tell. */
    decoding.matted = false;
    return !decoding.never_matted || decode(&decoding, 1, progress, error);
}

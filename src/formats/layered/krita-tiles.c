#include "formats/layered/krita-tiles.h"

#include "formats/image.h"
#include "formats/layered/plane-kernels.h"
#include "formats/tones.h"
#include "io/reader.h"
#include "tile/convert.h"

#include <lzf.h>
#include <string.h>

enum { MAX_SAMPLES = 5, MAX_PIXEL_SIZE = 16, MAX_HEADER_SIZE = 256, MAX_LINE_SIZE = 64 };

const KritaSpace scu_krita_mask_space = {"ALPHA", SCU_MODEL_GRAY, 1, 1};

const KritaSpace *scu_krita_space(const char *name)
{
    static const KritaSpace spaces[] = {
        {"RGBA", SCU_MODEL_RGB, 3, 1, false, true},
        {"RGBA16", SCU_MODEL_RGB, 3, 2, false, true},
        {"RGBAF16", SCU_MODEL_RGB, 3, 2, true, true},
        {"RGBAF32", SCU_MODEL_RGB, 3, 4, true, true},
        {"GRAYA", SCU_MODEL_GRAY, 1, 1, false, true},
        {"GRAYA16", SCU_MODEL_GRAY, 1, 2, false, true},
        {"GRAYAU16", SCU_MODEL_GRAY, 1, 2, false, true},
        {"GRAYAF16", SCU_MODEL_GRAY, 1, 2, true, true},
        {"GRAYAF32", SCU_MODEL_GRAY, 1, 4, true, true},
        {"CMYK", SCU_MODEL_CMYK, 4, 1, false, true},
        {"CMYKA16", SCU_MODEL_CMYK, 4, 2, false, true},
        {"CMYKAU16", SCU_MODEL_CMYK, 4, 2, false, true},
        {"LABAU8", SCU_MODEL_LAB, 3, 1, false, true},
        {"LABA", SCU_MODEL_LAB, 3, 2, false, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++) {
        if (strcmp(spaces[i].name, name) == 0)
            return &spaces[i];
    }
    return NULL;
}

static size_t pixel_size(const KritaSpace *space)
{
    return (size_t)(space->color_count + space->has_alpha) * space->sample_size;
}

/* Colours */

/* Compression puts the first byte of every pixel first, then the second, and so on. */
typedef struct {
    const uint8_t *bytes;
    size_t pixel_step, byte_step;
} Layout;

static uint16_t read_sample(const KritaSpace *space, Layout layout, size_t pixel, int channel)
{
    const uint8_t *first = layout.bytes + pixel * layout.pixel_step +
                           (size_t)channel * space->sample_size * layout.byte_step;
    union {
        uint32_t bits;
        float value;
    } sample = {0};
    for (int i = 0; i < space->sample_size; i++)
        sample.bits |= (uint32_t)first[i * layout.byte_step] << (8 * i);
    if (space->is_float)
        return scu_sample_from_float(space->sample_size == 2 ? scu_widen_float(sample.bits, 16)
                                                             : sample.value);
    return (uint16_t)(space->sample_size == 1 ? sample.bits * 257 : sample.bits);
}

/* No more than a row of a tile. */
static void convert_pixels(const KritaDevice *device, Layout layout, size_t first, size_t count,
                           uint16_t *rgba)
{
    const KritaSpace *space = device->space;
    bool is_bgr = space->model == SCU_MODEL_RGB && !space->is_float;
    int colors = space->color_count;
    uint16_t samples[SCU_TILE_SIDE * MAX_SAMPLES] = {0};
    for (size_t i = 0; i < count; i++) {
        uint16_t *pixel = &samples[i * (colors + 1)];
        for (int channel = 0; channel < colors; channel++)
            pixel[is_bgr ? SCU_B - channel : channel] =
                read_sample(space, layout, first + i, channel);
        pixel[colors] =
            space->has_alpha ? read_sample(space, layout, first + i, colors) : UINT16_MAX;
        for (int channel = 0; !device->converter && channel < SCU_CHANNELS; channel++)
            rgba[i * SCU_CHANNELS + channel] = pixel[channel == SCU_A ? colors : channel % colors];
    }
    if (device->converter)
        scu_converter_run(device->converter, samples, rgba, count);
}

static ScuTile *make_tile(const KritaDevice *device, Layout layout)
{
    ScuDraft *draft = scu_draft_new();
    uint16_t rgba[SCU_TILE_AREA * SCU_CHANNELS];
    const KritaSpace *space = device->space;
    if (space->model == SCU_MODEL_RGB && space->sample_size == 1 && layout.pixel_step == 1 &&
        !device->converter) {
        const uint8_t *blue = layout.bytes;
        const uint8_t *planes[] = {blue + 2 * layout.byte_step, blue + layout.byte_step, blue,
                                   blue + 3 * layout.byte_step};
        SCU_KERNELS(scu_plane_kernels)->interleave((uint8_t *)rgba, planes, SCU_TILE_AREA);
        scu_convert()->from_straight8(scu_draft_write(draft), rgba,
                                      SCU_TILE_SIDE * scu_rgba_size(8));
    } else {
        for (size_t first = 0; first < SCU_TILE_AREA; first += SCU_TILE_SIDE)
            convert_pixels(device, layout, first, SCU_TILE_SIDE, &rgba[first * SCU_CHANNELS]);
        scu_convert()->from_straight16(scu_draft_write(draft), rgba,
                                       SCU_TILE_SIDE * scu_rgba_size(16));
    }
    return scu_draft_freeze(draft);
}

ScuColor scu_krita_color(const KritaDevice *device, const uint8_t *bytes, size_t size)
{
    uint16_t rgba[SCU_CHANNELS] = {0};
    if (size >= pixel_size(device->space))
        convert_pixels(device, (Layout){bytes, 0, 1}, 0, 1, rgba);
    return scu_color_from_samples(rgba);
}

ScuColor scu_krita_default_color(const KritaDevice *device)
{
    g_autofree char *name = g_strconcat(device->entry, ".defaultpixel", NULL);
    g_autoptr(GBytes) bytes = scu_zip_peek(device->zip, name, MAX_PIXEL_SIZE);
    return scu_krita_color(device, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* Tiles */

/* A whole number between two pieces of text. Anything else fails the reader. */
static int read_number(ScuReader *reader, const char *before, char after)
{
    enum { MAX_DIGITS = 9 };
    bool sound = scu_read_tag(reader, before);
    int sign = scu_read_tag(reader, "-") ? -1 : 1, value = 0;
    char next = (char)scu_read_u8(reader);
    for (int digits = 0; digits < MAX_DIGITS && g_ascii_isdigit(next); digits++) {
        value = 10 * value + g_ascii_digit_value(next);
        next = (char)scu_read_u8(reader);
    }
    reader->failed |= !sound || next != after;
    return sign * value;
}

static bool fail_damaged(const KritaDevice *device, GError **error)
{
    return scu_fail(error, SCU_ERROR_DAMAGED, "The pixels in \"%s\" are damaged", device->entry);
}

static bool read_header(const KritaDevice *device, ScuReader *reader, size_t *count, GError **error)
{
    bool usual = read_number(reader, "VERSION ", '\n') == 2 &&
                 read_number(reader, "TILEWIDTH ", '\n') == SCU_TILE_SIDE &&
                 read_number(reader, "TILEHEIGHT ", '\n') == SCU_TILE_SIDE &&
                 read_number(reader, "PIXELSIZE ", '\n') == (int)pixel_size(device->space);
    int announced = read_number(reader, "DATA ", '\n');
    *count = (size_t)MAX(announced, 0);
    return (usual && !reader->failed) || fail_damaged(device, error);
}

bool scu_krita_count_tiles(const KritaDevice *device, size_t *count, GError **error)
{
    g_autoptr(GBytes) start = scu_zip_peek(device->zip, device->entry, MAX_HEADER_SIZE);
    ScuReader reader = scu_reader_of(start);
    return read_header(device, &reader, count, error);
}

typedef struct {
    const KritaDevice *device;
    GHashTable *packed; /* a ScuReader for each position */
} Decoding;

static void *key_of(ScuTilePos pos)
{
    return GUINT_TO_POINTER((guint)(uint16_t)pos.x << 16 | (uint16_t)pos.y);
}

static bool decode_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Decoding *decoding = context;
    ScuReader data = *(const ScuReader *)g_hash_table_lookup(decoding->packed, key_of(entry.pos));
    size_t step = pixel_size(decoding->device->space), size = step * SCU_TILE_AREA;
    bool compressed = scu_read_u8(&data) != 0;
    uint8_t unpacked[MAX_PIXEL_SIZE * SCU_TILE_AREA];
    if (compressed ? data.left == 0 || lzf_decompress(data.at, (unsigned)data.left, unpacked,
                                                      (unsigned)size) != size
                   : data.left < size)
        return fail_damaged(decoding->device, error);
    *made = make_tile(decoding->device, compressed ? (Layout){unpacked, 1, SCU_TILE_AREA}
                                                   : (Layout){data.at, step, 1});
    return true;
}

bool scu_krita_decode(const KritaDevice *device, ScuTileMap **tiles, GError **error)
{
    size_t count;
    if (!scu_krita_count_tiles(device, &count, error))
        return false;
    size_t most_a_tile = MAX_LINE_SIZE + pixel_size(device->space) * SCU_TILE_AREA;
    g_autoptr(GBytes) bytes =
        scu_zip_read(device->zip, device->entry, MAX_HEADER_SIZE + count * most_a_tile, error);
    ScuReader reader = bytes ? scu_reader_of(bytes) : (ScuReader){0};
    if (!bytes || !read_header(device, &reader, &count, error))
        return false;

    g_autoptr(GHashTable) packed = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(ScuTileEntry));
    for (size_t i = 0; i < count; i++) {
        int x = read_number(&reader, "", ',');
        ScuTileEntry entry = {scu_tile_at(x, read_number(&reader, "", ','))};
        ScuReader data = scu_read_part(&reader, (uint64_t)read_number(&reader, "LZF,", '\n'));
        if (reader.failed || !scu_rect_contains(SCU_ALL_TILES, entry.pos.x, entry.pos.y))
            return fail_damaged(device, error);
        if (g_hash_table_insert(packed, key_of(entry.pos), g_memdup2(&data, sizeof data)))
            g_array_append_val(entries, entry);
    }
    return scu_tile_map_make(tiles, entries, decode_tile, &(Decoding){device, packed}, NULL, error);
}

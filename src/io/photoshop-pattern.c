#include "io/photoshop-pattern.h"

#include "io/packbits.h"

enum { MODE_INDEXED = 2, MODE_RGB = 3, PALETTE_SIZE = 3 * 256, CHANNELS_VERSION = 3 };
enum { PATTERN_WHITE = 1 << 15, RGBA = 4 };

static uint8_t *fail_as_damaged(GError **error)
{
    scu_set_error(error, SCU_ERROR_DAMAGED, "A picture in it is cut short or damaged");
    return NULL;
}

ScuPhotoshopPlane scu_photoshop_plane(ScuReader reader)
{
    ScuPhotoshopPlane plane;
    int64_t top = scu_read_i32(&reader);
    int64_t left = scu_read_i32(&reader);
    plane.height = scu_read_i32(&reader) - top;
    plane.width = scu_read_i32(&reader) - left;
    plane.depth = scu_read_u16(&reader);
    plane.is_packed = scu_read_u8(&reader) != 0;
    plane.samples = reader;
    return plane;
}

uint8_t *scu_photoshop_plane_decode(ScuPhotoshopPlane plane, int white, GError **error)
{
    if (plane.samples.failed || plane.width < 1 || plane.height < 1)
        return fail_as_damaged(error);
    if (plane.depth != 8 && plane.depth != 16) {
        scu_set_error(error, SCU_ERROR_UNSUPPORTED, "A picture in it has %d bits a pixel",
                      plane.depth);
        return NULL;
    }
    size_t area = (size_t)(plane.width * plane.height), size = area * plane.depth / 8;
    g_autofree uint8_t *pixels = NULL;
    if (!plane.is_packed) {
        pixels = g_memdup2(scu_read_bytes(&plane.samples, size), size);
    } else if (size / SCU_PACKBITS_MAX_RATIO <= plane.samples.left) {
        pixels = g_malloc(size);
        if (!scu_packbits_read_rows(&plane.samples, pixels, size / plane.height, plane.height))
            return fail_as_damaged(error);
    }
    if (!pixels)
        return fail_as_damaged(error);
    for (size_t i = 0; i < area && plane.depth == 16; i++)
        pixels[i] = MIN(((pixels[2 * i] << 8 | pixels[2 * i + 1]) * 255 + white / 2) / white, 255);
    return g_realloc(g_steal_pointer(&pixels), area);
}

ScuReader scu_photoshop_next_record(ScuReader *list)
{
    uint32_t length = scu_read_u32(list);
    ScuReader record = scu_read_part(list, length);
    scu_read_padding(list, length, 4);
    return record;
}

ScuPhotoshopPattern scu_photoshop_pattern(ScuReader record)
{
    scu_read_u32(&record); /* a version */
    ScuPhotoshopPattern pattern = {.mode = scu_read_u32(&record)};
    scu_read_u32(&record); /* the size, which the channels state again */
    pattern.name = scu_read_utf16(&record, scu_read_u32(&record));
    pattern.id = scu_read_pascal(&record, 1);
    pattern.body = record;
    return pattern;
}

void scu_photoshop_pattern_clear(ScuPhotoshopPattern *pattern)
{
    g_free(pattern->name);
    g_free(pattern->id);
}

static ScuPhotoshopPlane next_plane(ScuReader *list)
{
    ScuReader data = {.failed = true};
    if (scu_read_u32(list) != 0)
        data = scu_read_part(list, scu_read_u32(list));
    scu_read_u32(&data); /* the depth, which comes again */
    return scu_photoshop_plane(data);
}

/* The list has so many channels of colour, most of them absent, then a mask and then alpha. */
ScuPhotoshopPlanes scu_photoshop_pattern_planes(const ScuPhotoshopPattern *pattern)
{
    ScuReader data = pattern->body;
    ScuPhotoshopPlanes planes = {pattern->mode == MODE_RGB ? 3 : 1, .alpha.samples.failed = true};
    if (pattern->mode == MODE_INDEXED)
        planes.palette = scu_read_bytes(&data, PALETTE_SIZE);
    if (planes.palette && scu_read_u32(&(ScuReader){data.at, data.left}) != CHANNELS_VERSION)
        scu_read_u32(&data);           /* how many colours are used, and which is transparent */
    scu_read_bytes(&data, 4 + 4 + 16); /* a version, a length and bounds */
    uint64_t alpha_index = scu_read_u32(&data) + UINT64_C(1);
    for (int i = 0; i < planes.color_count; i++)
        planes.colors[i] = next_plane(&data);
    for (uint64_t i = planes.color_count; i <= alpha_index && !data.failed; i++) {
        ScuPhotoshopPlane plane = next_plane(&data);
        if (i == alpha_index)
            planes.alpha = plane;
    }
    return planes;
}

static uint8_t *decode_like(ScuPhotoshopPlane plane, ScuPhotoshopPlane first, GError **error)
{
    bool fits = plane.width == first.width && plane.height == first.height;
    return fits ? scu_photoshop_plane_decode(plane, PATTERN_WHITE, error) : fail_as_damaged(error);
}

uint8_t *scu_photoshop_planes_decode(const ScuPhotoshopPlanes *planes, GError **error)
{
    g_autoptr(GPtrArray) decoded = g_ptr_array_new_with_free_func(g_free);
    ScuPhotoshopPlane first = planes->colors[0];
    int colors = planes->color_count;
    bool has_alpha = !planes->alpha.samples.failed;
    for (int i = 0; i < colors + has_alpha; i++) {
        uint8_t *samples =
            decode_like(i < colors ? planes->colors[i] : planes->alpha, first, error);
        if (!samples)
            return NULL;
        g_ptr_array_add(decoded, samples);
    }
    uint8_t **samples = (uint8_t **)decoded->pdata;
    size_t area = (size_t)(first.width * first.height);
    uint8_t *rgba = g_malloc_n(area, RGBA);
    for (size_t i = 0; i < area; i++) {
        for (int c = 0; c < 3; c++)
            rgba[RGBA * i + c] =
                planes->palette ? planes->palette[3 * samples[0][i] + c] : samples[c % colors][i];
        rgba[RGBA * i + 3] = has_alpha ? samples[colors][i] : UINT8_MAX;
    }
    return rgba;
}

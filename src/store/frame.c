#include "store/frame.h"

#include "base/error.h"
#include "formats/row-kernels.h"
#include "tile/convert.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

/* The tiles lie side by side in pairs, since 1024 in one column would be too tall for a JPEG. */
enum {
    QUALITY = 85,
    ACROSS = 2,
    TILE_STRIDE = SCU_TILE_SIDE * SCU_CHANNELS,
    STRIP_STRIDE = ACROSS * TILE_STRIDE,
};

/* Then come the column and row of each tile, a byte each, and then the JPEG. */
typedef struct {
    uint16_t width, height, tile_count;
} Heading;

typedef struct {
    uint8_t column, row;
} Place;

typedef struct {
    uint8_t row[SCU_TILE_SIDE][STRIP_STRIDE];
} Strip;

static const uint8_t white = UINT8_MAX;

void scu_screen_clear(ScuScreen *screen)
{
    g_clear_pointer(&screen->pixels, g_free);
}

static void set_screen_size(ScuScreen *screen, int width, int height)
{
    if (screen->pixels && screen->width == width && screen->height == height)
        return;
    ScuRect tiles = scu_tiles_touching((ScuRect){0, 0, width, height});
    size_t size = scu_rect_area(tiles) * SCU_TILE_SIDE * TILE_STRIDE;
    g_free(screen->pixels);
    *screen = (ScuScreen){width, height, (size_t)tiles.width * TILE_STRIDE,
                          memset(g_malloc(size), white, size)};
}

static uint8_t *screen_tile(const ScuScreen *screen, Place place)
{
    return screen->pixels + place.row * screen->stride * SCU_TILE_SIDE + place.column * TILE_STRIDE;
}

/* Of Place. */
static GArray *list_changes(const ScuMiniature *miniature, const ScuMiniature *before)
{
    ScuRect rect = scu_miniature_rect(&miniature->document->canvas);
    bool is_all =
        !before->document || !scu_rect_equal(rect, scu_miniature_rect(&before->document->canvas));
    ScuRect tiles = scu_tiles_touching(rect);
    GArray *places = g_array_new(false, false, sizeof(Place));
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        if (is_all ||
            scu_tile_map_get(miniature->tiles, pos) != scu_tile_map_get(before->tiles, pos))
            g_array_append_vals(places, &(Place){pos.x, pos.y}, 1);
    }
    return places;
}

/* Draws one tile of a source. */
typedef bool (*Drawer)(uint8_t *to, size_t stride, const void *source, Place place, GError **error);

static bool draw_on_white(uint8_t *to, size_t stride, const void *source, Place place,
                          GError **error)
{
    const ScuMiniature *miniature = source;
    ScuTile *tile = scu_tile_map_get(miniature->tiles, (ScuTilePos){place.column, place.row});
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return false;
    ScuFloatPixels picture;
    scu_convert()->to_floats(&picture, pixels);
    scu_tile_unpin(tile);
    scu_convert()->to_straight8(to, stride, &picture);
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        SCU_KERNELS(scu_row_kernels)->lay_on_white(to + y * stride, to + y * stride, SCU_TILE_SIDE);
    return true;
}

bool scu_frame_show_directly(const ScuMiniature *miniature, const ScuMiniature *before,
                             ScuScreen *screen, bool *changed, GError **error)
{
    ScuRect rect = scu_miniature_rect(&miniature->document->canvas);
    set_screen_size(screen, rect.width, rect.height);
    g_autoptr(GArray) places = list_changes(miniature, before);
    *changed = places->len > 0;
    for (guint i = 0; i < places->len; i++) {
        Place place = g_array_index(places, Place, i);
        if (!draw_on_white(screen_tile(screen, place), screen->stride, miniature, place, error))
            return false;
    }
    return true;
}

static int strip_count(int tile_count)
{
    return (tile_count + ACROSS - 1) / ACROSS;
}

static bool encode(struct jpeg_compress_struct *jpeg, Drawer draw, const void *source,
                   const GArray *places, GError **error)
{
    jpeg->image_width = ACROSS * SCU_TILE_SIDE;
    jpeg->image_height = strip_count((int)places->len) * SCU_TILE_SIDE;
    jpeg->input_components = SCU_CHANNELS;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, true);
    jpeg_start_compress(jpeg, true);
    bool ok = true;
    for (guint first = 0; first < places->len; first += ACROSS) {
        Strip strip = {0};
        for (guint i = first; ok && i < MIN(first + ACROSS, places->len); i++)
            ok = draw(strip.row[0] + (i - first) * TILE_STRIDE, STRIP_STRIDE, source,
                      g_array_index(places, Place, i), error);
        for (int y = 0; y < SCU_TILE_SIDE; y++)
            jpeg_write_scanlines(jpeg, &(JSAMPROW){strip.row[y]}, 1);
    }
    jpeg_finish_compress(jpeg);
    return ok;
}

static GBytes *make_frame(ScuRect rect, Drawer draw, const void *source, const GArray *places,
                          GError **error)
{
    /* Encoding can only fail for want of memory. */
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    g_autofree uint8_t *image = NULL;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &image, &size);
    bool ok = encode(&jpeg, draw, source, places, error);
    jpeg_destroy_compress(&jpeg);
    if (!ok)
        return NULL;

    Heading heading = {rect.width, rect.height, places->len};
    GByteArray *bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const uint8_t *)&heading, sizeof heading);
    g_byte_array_append(bytes, (const uint8_t *)places->data, places->len * sizeof(Place));
    return g_byte_array_free_to_bytes(g_byte_array_append(bytes, image, size));
}

bool scu_frame_make(const ScuMiniature *miniature, const ScuMiniature *before, GBytes **frame,
                    GError **error)
{
    g_autoptr(GArray) places = list_changes(miniature, before);
    if (places->len == 0)
        return true;
    *frame = make_frame(scu_miniature_rect(&miniature->document->canvas), draw_on_white, miniature,
                        places, error);
    return *frame;
}

static void escape(j_common_ptr jpeg)
{
    longjmp(*(jmp_buf *)jpeg->client_data, 1);
}

static void escape_on_warning(j_common_ptr jpeg, int level)
{
    if (level < 0)
        escape(jpeg);
}

static bool decode(struct jpeg_decompress_struct *jpeg, const Place *places, int count,
                   ScuScreen *screen)
{
    jpeg_read_header(jpeg, true);
    if (jpeg->image_width != ACROSS * SCU_TILE_SIDE || jpeg_has_multiple_scans(jpeg) ||
        (int)jpeg->image_height != strip_count(count) * SCU_TILE_SIDE)
        return false;
    jpeg->out_color_space = JCS_EXT_RGBA;
    /* Smoothing the colours would mix those of tiles that are no neighbours in the picture. */
    jpeg->do_fancy_upsampling = false;
    jpeg_start_decompress(jpeg);
    for (int y = 0; y < (int)jpeg->image_height; y++) {
        uint8_t row[STRIP_STRIDE];
        jpeg_read_scanlines(jpeg, &(JSAMPROW){row}, 1);
        int first = y / SCU_TILE_SIDE * ACROSS;
        for (int i = first; i < MIN(first + ACROSS, count); i++)
            memcpy(screen_tile(screen, places[i]) + y % SCU_TILE_SIDE * screen->stride,
                   row + (i - first) * TILE_STRIDE, TILE_STRIDE);
    }
    return true;
}

static bool try_to_decode(struct jpeg_decompress_struct *jpeg, const Place *places, int count,
                          ScuScreen *screen)
{
    if (setjmp(*(jmp_buf *)jpeg->client_data) != 0)
        return false;
    return decode(jpeg, places, count, screen);
}

static bool fits(Heading heading, const Place *places)
{
    ScuRect tiles = scu_tiles_touching((ScuRect){0, 0, heading.width, heading.height});
    bool ok = heading.tile_count > 0 && MAX(heading.width, heading.height) <= SCU_MINIATURE_SIDE;
    for (int i = 0; ok && i < heading.tile_count; i++)
        ok = scu_rect_contains(tiles, places[i].column, places[i].row);
    return ok;
}

/* The places that follow the heading, or NULL if the two make no sense. */
static const Place *read_heading(const void *frame, size_t size, Heading *heading)
{
    if (size < sizeof *heading)
        return NULL;
    memcpy(heading, frame, sizeof *heading);
    const Place *places = (const Place *)((const uint8_t *)frame + sizeof *heading);
    bool ok =
        sizeof *heading + heading->tile_count * sizeof(Place) < size && fits(*heading, places);
    return ok ? places : NULL;
}

bool scu_frame_show(const void *frame, size_t size, ScuScreen *screen, GError **error)
{
    Heading heading;
    const Place *places = read_heading(frame, size, &heading);
    bool ok = places;
    if (ok) {
        size_t start = sizeof heading + heading.tile_count * sizeof(Place);
        set_screen_size(screen, heading.width, heading.height);
        jmp_buf way_out;
        struct jpeg_error_mgr errors;
        struct jpeg_decompress_struct jpeg = {jpeg_std_error(&errors), .client_data = way_out};
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, (const uint8_t *)frame + start, size - start);
        errors.error_exit = escape;
        errors.emit_message = escape_on_warning;
        ok = try_to_decode(&jpeg, places, heading.tile_count, screen);
        jpeg_destroy_decompress(&jpeg);
    }
    return ok || scu_fail(error, SCU_ERROR_DAMAGED, "A frame of the time-lapse is damaged");
}

typedef struct {
    int state;
    GBytes *bytes;
} Found;

static bool keep_first(void *found, const ScuRow *row, G_GNUC_UNUSED GError **error)
{
    *(Found *)found = (Found){(int)row->id, g_bytes_new(row->data, row->size)};
    return false;
}

bool scu_frame_read_next(ScuRows *rows, int *state, int last, GBytes **frame, GError **error)
{
    Found found = {*state};
    bool ok = scu_rows_each(rows, SCU_TABLE_FRAMES, *state, last, NULL, keep_first, &found, error);
    *state = found.state;
    *frame = found.bytes;
    return ok || found.bytes;
}

/* Merging */

int scu_frame_add_tiles(const void *frame, size_t size, ScuFrameTiles *tiles)
{
    G_STATIC_ASSERT(G_N_ELEMENTS(tiles->row) <= 8 * sizeof tiles->row[0]);
    Heading heading;
    const Place *places = read_heading(frame, size, &heading);
    int added = 0;
    for (int i = 0; places && i < heading.tile_count; i++) {
        added += !(tiles->row[places[i].row] >> places[i].column & 1);
        tiles->row[places[i].row] |= 1U << places[i].column;
    }
    return added;
}

bool scu_frame_merger_add(ScuFrameMerger *merger, int state, GBytes *frame, GError **error)
{
    size_t size;
    const void *bytes = g_bytes_get_data(frame, &size);
    ScuScreen before = merger->screen;
    if (!scu_frame_show(bytes, size, &merger->screen, error))
        return false;
    if (merger->screen.width != before.width || merger->screen.height != before.height)
        merger->tiles = (ScuFrameTiles){0};
    scu_frame_add_tiles(bytes, size, &merger->tiles);
    merger->count++;
    merger->last_state = state;
    return true;
}

static bool draw_from_screen(uint8_t *to, size_t stride, const void *source, Place place,
                             G_GNUC_UNUSED GError **error)
{
    const ScuScreen *screen = source;
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        memcpy(to + y * stride, screen_tile(screen, place) + y * screen->stride, TILE_STRIDE);
    return true;
}

GBytes *scu_frame_merger_make(const ScuFrameMerger *merger)
{
    ScuRect rect = {0, 0, merger->screen.width, merger->screen.height};
    ScuRect tiles = scu_tiles_touching(rect);
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        if (merger->tiles.row[pos.y] >> pos.x & 1)
            g_array_append_vals(places, &(Place){pos.x, pos.y}, 1);
    }
    return make_frame(rect, draw_from_screen, &merger->screen, places, NULL);
}

void scu_frame_merger_clear(ScuFrameMerger *merger)
{
    scu_screen_clear(&merger->screen);
    *merger = (ScuFrameMerger){0};
}

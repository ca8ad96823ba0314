#include "formats/png-file.h"

#include "formats/png.h"
#include "formats/profile.h"
#include "formats/tiff-directory.h"
#include "io/deflate.h"

enum { EXIF_ORIENTATION = 274 };

typedef struct {
    char type[5];
    ScuReader data;
    bool intact;
} Chunk;

bool scu_png_fail(GError **error, const char *fault)
{
    return scu_fail(error, SCU_ERROR_DAMAGED, "The PNG is damaged: %s", fault);
}

static bool read_chunk(ScuReader *reader, Chunk *chunk)
{
    uint64_t size = scu_read_u32(reader);
    const uint8_t *start = scu_read_bytes(reader, 4 + size);
    uint32_t checksum = scu_read_u32(reader);
    if (reader->failed)
        return false;
    *chunk =
        (Chunk){.data = {start + 4, size}, .intact = scu_crc32(0, start, 4 + size) == checksum};
    memcpy(chunk->type, start, 4);
    return true;
}

static bool allows_depth(int color_type, int depth)
{
    static const uint8_t depths[] = {
        [SCU_PNG_GRAY] = 1 | 2 | 4 | 8 | 16,
        [SCU_PNG_RGB] = 8 | 16,
        [SCU_PNG_INDEXED] = 1 | 2 | 4 | 8,
        [SCU_PNG_GRAY_ALPHA] = 8 | 16,
        [SCU_PNG_RGBA] = 8 | 16,
    };
    return color_type <= SCU_PNG_RGBA && (depth & (depth - 1)) == 0 && depths[color_type] & depth;
}

static bool read_header(ScuReader *reader, ScuPngFile *file, GError **error)
{
    Chunk chunk;
    if (!scu_read_tag(reader, SCU_PNG_SIGNATURE))
        return scu_fail(error, SCU_ERROR_DAMAGED, "This is not a PNG");
    if (!read_chunk(reader, &chunk) || !g_str_equal(chunk.type, "IHDR") || !chunk.intact)
        return scu_png_fail(error, "its header is unreadable");
    uint32_t width = scu_read_u32(&chunk.data);
    uint32_t height = scu_read_u32(&chunk.data);
    file->depth = scu_read_u8(&chunk.data);
    file->color_type = scu_read_u8(&chunk.data);
    unsigned methods = scu_read_u16(&chunk.data);
    unsigned interlace = scu_read_u8(&chunk.data);
    if (chunk.data.failed || !allows_depth(file->color_type, file->depth) || methods != 0 ||
        interlace > 1)
        return scu_png_fail(error, "its header names no known kind of picture");
    file->interlaced = interlace;
    file->still.rect = (ScuRect){0, 0, (int)width, (int)height};
    return scu_image_check_size(width, height, error);
}

bool scu_png_measure(GBytes *bytes, ScuRect *rect, GError **error)
{
    ScuReader reader = scu_reader_of(bytes);
    ScuPngFile file = {0};
    if (!read_header(&reader, &file, error))
        return false;
    *rect = file.still.rect;
    return true;
}

/* A name, a NUL, a method and the compressed profile. NULL if it is damaged. */
static GBytes *read_profile(ScuReader data)
{
    while (scu_read_u8(&data) != 0)
        continue;
    scu_read_u8(&data);
    /* The profile starts with its own size. */
    uint32_t stated = 0;
    size_t size = scu_inflate_start(data, &stated, sizeof stated) ? GUINT32_FROM_BE(stated) : 0;
    if (size == 0 || size > SCU_MAX_PROFILE_SIZE)
        return NULL;
    g_autofree uint8_t *profile = g_malloc(size);
    /* Some writers pad it. */
    if (!scu_inflate_start(data, profile, size))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&profile), size);
}

static double read_dpi(ScuReader data)
{
    uint32_t pixels_a_metre = scu_read_u32(&data);
    scu_read_u32(&data);
    return scu_read_u8(&data) == 1 ? scu_dpi_from_metric(pixels_a_metre) : 0;
}

static bool add_frame(ScuPngFile *file, ScuReader data, GError **error)
{
    scu_read_u32(&data); /* the sequence number */
    int64_t width = scu_read_u32(&data), height = scu_read_u32(&data);
    int64_t x = scu_read_u32(&data), y = scu_read_u32(&data);
    double numerator = scu_read_u16(&data), denominator = scu_read_u16(&data);
    unsigned disposal = scu_read_u8(&data), blend = scu_read_u8(&data);
    if (data.failed || width == 0 || height == 0 || x + width > file->still.rect.width ||
        y + height > file->still.rect.height || disposal > SCU_PNG_RESTORE)
        return scu_png_fail(error, "a frame lies outside its picture");
    ScuPngFrame frame = {
        .rect = {(int)x, (int)y, (int)width, (int)height},
        .seconds = numerator / (denominator > 0 ? denominator : 100),
        .disposal = disposal,
        .blends = blend != 0,
    };
    g_array_append_val(file->frames, frame);
    return true;
}

/* The piece that was added last becomes the frame's. */
static bool claim_piece(const ScuPngFile *file, ScuPngFrame *frame, GError **error)
{
    guint piece = file->pieces->len - 1;
    if (frame->piece_count == 0)
        frame->first_piece = piece;
    return frame->first_piece + frame->piece_count++ == piece ||
           scu_png_fail(error, "its data is out of order");
}

/* The still picture is also the first frame if that was announced before it. */
static bool add_piece(ScuPngFile *file, Chunk chunk, GError **error)
{
    bool is_still = g_str_equal(chunk.type, "IDAT");
    if (!is_still)
        scu_read_u32(&chunk.data); /* the sequence number */
    g_array_append_val(file->pieces, chunk.data);
    if (is_still && !claim_piece(file, &file->still, error))
        return false;
    return file->frames->len == 0 ||
           claim_piece(file, &g_array_index(file->frames, ScuPngFrame, file->frames->len - 1),
                       error);
}

/* Gamma and chromaticity chunks are passed over. Few writers mean them, and to apply them would
 * shift the colours of a picture each time that it is opened and saved. */
static bool take_chunk(ScuPngFile *file, Chunk chunk, GError **error)
{
    bool is_vital = g_ascii_isupper(chunk.type[0]) || g_str_equal(chunk.type, "fdAT") ||
                    g_str_equal(chunk.type, "fcTL");
    if (!chunk.intact)
        return !is_vital || scu_png_fail(error, "a checksum is wrong");
    if (g_str_equal(chunk.type, "IDAT") || g_str_equal(chunk.type, "fdAT"))
        return add_piece(file, chunk, error);
    if (g_str_equal(chunk.type, "fcTL"))
        return add_frame(file, chunk.data, error);

    if (g_str_equal(chunk.type, "PLTE"))
        file->palette = chunk.data;
    else if (g_str_equal(chunk.type, "tRNS"))
        file->transparency = chunk.data;
    else if (g_str_equal(chunk.type, "pHYs"))
        file->dpi = read_dpi(chunk.data);
    else if (g_str_equal(chunk.type, "eXIf"))
        file->orientation = scu_tiff_tag(chunk.data, EXIF_ORIENTATION);
    else if (g_str_equal(chunk.type, "acTL"))
        file->loops = (uint32_t)scu_read_unsigned(&chunk.data, 8) != 1;
    else if (is_vital)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED, "The PNG needs a feature that is not known");
    return true;
}

ScuPngFile *scu_png_file_new(GBytes *bytes, GError **error)
{
    g_autoptr(ScuPngFile) file = g_new0(ScuPngFile, 1);
    file->pieces = g_array_new(false, false, sizeof(ScuReader));
    file->frames = g_array_new(false, false, sizeof(ScuPngFrame));
    ScuReader reader = scu_reader_of(bytes), packed_profile = {0};
    if (!read_header(&reader, file, error))
        return NULL;
    /* A file that is cut short after its pixels is as good as whole, so only decoding can tell. */
    for (Chunk chunk; read_chunk(&reader, &chunk) && !g_str_equal(chunk.type, "IEND");) {
        if (chunk.intact && g_str_equal(chunk.type, "iCCP"))
            packed_profile = chunk.data;
        else if (!take_chunk(file, chunk, error))
            return NULL;
    }
    if (file->color_type == SCU_PNG_INDEXED && file->palette.left == 0) {
        scu_png_fail(error, "its palette is missing");
        return NULL;
    }
    file->profile = packed_profile.left > 0 ? read_profile(packed_profile) : NULL;
    return g_steal_pointer(&file);
}

void scu_png_file_free(ScuPngFile *file)
{
    if (!file)
        return;
    g_bytes_unref(file->profile);
    g_array_unref(file->pieces);
    g_array_unref(file->frames);
    g_free(file);
}

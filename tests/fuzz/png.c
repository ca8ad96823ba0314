#include "formats/png.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/png-file.h"
#include "formats/profile.h"
#include "fuzz/fuzz.h"
#include "io/packing.h"

#include <zlib.h>

/* Otherwise hardly any change would get past them. */
static GBytes *with_checksums_mended(GBytes *input)
{
    size_t size;
    uint8_t *bytes = g_bytes_unref_to_data(g_bytes_ref(input), &size);
    ScuReader reader = {bytes, size};
    scu_read_tag(&reader, SCU_PNG_SIGNATURE);
    while (true) {
        uint64_t length = scu_read_u32(&reader) + UINT64_C(4);
        uint8_t *chunk = (uint8_t *)scu_read_bytes(&reader, length + 4);
        if (!chunk)
            return g_bytes_new_take(bytes, size);
        uint32_t checksum = GUINT32_TO_BE(crc32(0, chunk, length));
        memcpy(chunk + length, &checksum, sizeof checksum);
    }
}

static void read_png(GBytes *input)
{
    g_autoptr(GBytes) mended = with_checksums_mended(input);
    scu_document_unref(scu_png_read(&(ScuImport){mended, "Fuzz"}, NULL));
}

static void put_chunk(GByteArray *file, const char *type, const void *data, size_t size)
{
    scu_put_u32(file, size);
    scu_put_text(file, type);
    scu_put_u32(g_byte_array_append(file, data, size), 0);
}

/* Not compressed, so that changes reach the rows. Each byte is also a valid filter. */
static GBytes *stored_png(int depth, ScuPngColorType color_type, bool interlaced)
{
    static const char exif[] = "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0";
    uint8_t rows[400], packed[sizeof rows + 16];
    for (size_t i = 0; i < sizeof rows; i++)
        rows[i] = i % 5;
    uLongf size = sizeof packed;
    compress2(packed, &size, rows, sizeof rows, Z_NO_COMPRESSION);
    GByteArray *file = g_byte_array_new();
    scu_put_text(file, SCU_PNG_SIGNATURE);
    put_chunk(file, "IHDR",
              (uint8_t[]){0, 0, 0, 9, 0, 0, 0, 5, depth, color_type, 0, 0, interlaced}, 13);
    put_chunk(file, "PLTE", rows, 12);
    put_chunk(file, "tRNS", rows, 6);
    put_chunk(file, "eXIf", exif, sizeof exif);
    put_chunk(file, "IDAT", packed, size);
    return g_byte_array_free_to_bytes(file);
}

static void add_png_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, stored_png(2, SCU_PNG_INDEXED, true));
    g_ptr_array_add(seeds, stored_png(16, SCU_PNG_GRAY_ALPHA, false));
    g_ptr_array_add(seeds, stored_png(8, SCU_PNG_RGB, true));

    g_autoptr(ScuDocument) layers = picture_document(7, 5, 3, false);
    g_autoptr(ScuDocument) animation = scu_document_as_animation(layers);
    animation->canvas.profile = g_bytes_ref(scu_profile_named(SCU_PROFILE_DISPLAY_P3));
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    scu_apng_write(&(ScuExport){animation, scu_default_export_options}, output, NULL);
    g_ptr_array_add(seeds, scu_output_take_bytes(output));
}

FUZZ_TARGET(png, read_png, add_png_seeds)

/* Little CMS parses it, but the quick conversion reads its curves and matrix. */
static void use_profile(GBytes *input)
{
    g_autoptr(GBytes) adopted = scu_profile_adopt(input);
    g_autoptr(ScuTileMap) tiles = NULL;
    scu_tile_map_set(&tiles, (ScuTilePos){0}, scu_tile_new_uniform((ScuPixel){{1, 900, 20, 900}}));
    scu_tiles_convert(&tiles, input, NULL, NULL, NULL);
    scu_tiles_convert(&tiles, NULL, adopted, NULL, NULL);
    g_free(scu_profile_describe(adopted));
}

static void add_profile_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, g_bytes_ref(scu_profile_named(SCU_PROFILE_DISPLAY_P3)));
}

FUZZ_TARGET(profile, use_profile, add_profile_seeds)

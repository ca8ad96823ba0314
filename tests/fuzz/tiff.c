#include "formats/tiff-read.h"
#include "fuzz/fuzz.h"
#include "io/packing.h"

enum { PIXELS_START = 8, PIXELS_SIZE = 1 << 10 };

static void read_tiff(GBytes *input)
{
    ScuDocument *document = scu_tiff_read(&(ScuImport){input, "Fuzz"}, NULL);
    g_clear_pointer(&document, scu_document_unref);
}

/* Five by three, in one strip or one tile. Each tag is a number and one 16-bit value. */
static GBytes *made_up_tiff(int photometric, int count, int bits, int format, bool tiled)
{
    const int tags[][2] = {
        {256, 5},
        {257, 3},
        {258, bits},
        {259, 1},
        {262, photometric},
        {277, count},
        {284, 1},
        {tiled ? 322 : 274, tiled ? 16 : 6},
        {tiled ? 323 : 278, 16},
        {tiled ? 324 : 273, PIXELS_START},
        {tiled ? 325 : 279, PIXELS_SIZE},
        {338, 1},
        {339, format},
    };
    GByteArray *file = g_byte_array_new();
    scu_put_u32(file, 'M' << 24 | 'M' << 16 | '*');
    scu_put_u32(file, PIXELS_START + PIXELS_SIZE);
    for (int i = 0; i < PIXELS_SIZE; i++)
        scu_put_u8(file, 37 * i);
    scu_put_u16(file, G_N_ELEMENTS(tags));
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        scu_put_u32(file, tags[i][0] << 16 | 3);
        scu_put_u32(file, 1);
        scu_put_u32(file, tags[i][1] << 16);
    }
    scu_put_u32(file, 0);
    return g_byte_array_free_to_bytes(file);
}

static void add_tiff_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, made_up_tiff(2, 4, 8, 1, true));
    g_ptr_array_add(seeds, made_up_tiff(2, 4, 32, 3, false));
    g_ptr_array_add(seeds, made_up_tiff(0, 2, 12, 1, true));
    g_ptr_array_add(seeds, made_up_tiff(5, 5, 16, 2, false));
    g_ptr_array_add(seeds, made_up_tiff(8, 4, 16, 1, false));
}

FUZZ_TARGET(tiff, read_tiff, add_tiff_seeds)

#include "formats/palette.h"
#include "fuzz/fuzz.h"
#include "io/output.h"
#include "io/zip-file.h"

#define BYTES(text) g_bytes_new_static(text, sizeof(text) - 1)

static void read_palette(GBytes *input)
{
    scu_palette_free(scu_palette_decode(input, "Fuzz", NULL));
}

static GBytes *procreate_palette(void)
{
    g_autoptr(GBytes) json = BYTES("[{\"name\": \"Sea\", \"swatches\": [null, {\"hue\": 0.5, "
                                   "\"saturation\": 1, \"brightness\": 1, \"colorSpace\": 1}]}]");
    g_autoptr(ScuZipWriter) zip = scu_zip_writer_new();
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    scu_zip_writer_add(zip, "Swatches.json", json, false);
    scu_zip_writer_finish(zip, output, NULL);
    return scu_output_take_bytes(output);
}

static void add_palette_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, BYTES("GIMP Palette\r\nName: Dusk\nChannels: RGBA\n#\n1 2 3 4 Ink\n"));
    g_ptr_array_add(seeds, BYTES("\0\1\0\1\0\7abcdefgh\0\2\0\1\0\1abcdefgh\0\0\0\2\0A\0\0"));
    g_ptr_array_add(seeds, BYTES("ASEF\0\1\0\0\0\0\0\2\xc0\2\0\0\0\0\0\1\0\0\0\x18\0\2\0A\0\0LAB "
                                 "?\0\0\0B\0\0\0A\0\0\0\0\2"));
    g_ptr_array_add(seeds, procreate_palette());
}

FUZZ_TARGET(palette, read_palette, add_palette_seeds)

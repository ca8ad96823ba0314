/* Photoshop's text, and the names in a font's file. */
#include "formats/layered/engine-data.h"
#include "formats/layered/psd-text.h"
#include "fuzz/fuzz.h"
#include "io/packing.h"
#include "text/font-file.h"

#include <scumble/json.h>

static void read_engine_data(GBytes *input)
{
    ScuReader reader = scu_reader_of(input);
    json_object_put(scu_psd_read_text_frames(reader));
    json_object_put(scu_engine_data_read(&reader));
}

static void add_engine_data_seeds(GPtrArray *seeds)
{
    static const char data[] = " /98 << /0 14 >> /0 << /8 << /0 [ << /0 << /1 << /0 [ 0.0 -.5 ] >> "
                               "/2 << /0 2 /1 true /3 /Name /4 (\xfe\xff\0a\0\\)) >> >> >> ] >> >>";
    g_ptr_array_add(seeds, g_bytes_new_static(data, sizeof data - 1));
    const char *resources = strstr(data, "<< /8");
    g_ptr_array_add(seeds, g_bytes_new_static(resources, data + sizeof data - 1 - resources));
}

FUZZ_TARGET(engine_data, read_engine_data, add_engine_data_seeds)

/* Whatever is accepted must also be laid out and written. */
static void read_text(GBytes *input)
{
    g_autoptr(ScuText) text =
        scu_psd_read_text(scu_reader_of(input), NULL, &(PsdColors){PSD_RGB, 8, 3});
    g_autoptr(GByteArray) block = g_byte_array_new();
    if (text)
        scu_psd_put_text(block, text, 0, NULL);
}

static void add_text_seeds(GPtrArray *seeds)
{
    enum { HEADING = 12 };
    for (int i = 0; i < 3; i++) {
        g_autoptr(json_object) description = scu_json_format(
            "{'text': %s, 'x': 5, 'y': 9, 'width': %d, 'height': 90, 'direction': %s, "
            "'runs': [{'start': 1, 'end': 3, 'size': 9, 'underline': true}]}",
            "a😀 b\nc", 70 * i, i == 2 ? "vertical" : "auto");
        g_autoptr(ScuText) text = scu_text_new(description, NULL);
        g_autoptr(GByteArray) block = g_byte_array_new();
        g_assert_true(scu_psd_put_text(block, text, 0, NULL));
        g_ptr_array_add(seeds, g_bytes_new(block->data + HEADING, block->len - HEADING));
    }
}

FUZZ_TARGET(psd_text, read_text, add_text_seeds)

static void read_font(GBytes *input)
{
    g_autoptr(GArray) faces = scu_font_faces_new();
    scu_font_file_read(input, "", faces, NULL);
}

/* A collection of one face, whose tables all lie at the same place. */
static void add_font_seeds(GPtrArray *seeds)
{
    static const char *const tags[] = {"name", "OS/2", "head", "cmap", "glyf"};
    static const uint16_t names[] = {0, 1, 18, 3, 1, 0x409, 1, 4, 0, 'A', 'b'};
    enum { TABLE = 16 + 12 + 16 * G_N_ELEMENTS(tags), TABLE_SIZE = 48 };
    GByteArray *file = g_byte_array_new();
    scu_put_text(file, "ttcf");
    scu_put_unsigned(file, 1, 8);
    scu_put_u32(file, 16);
    scu_put_text(file, "OTTO");
    scu_put_unsigned(file, (uint64_t)G_N_ELEMENTS(tags) << 48, 8);
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        scu_put_text(file, tags[i]);
        scu_put_unsigned(file, TABLE, 8);
        scu_put_u32(file, TABLE_SIZE);
    }
    for (size_t i = 0; i < TABLE_SIZE / 2; i++)
        scu_put_u16(file, i < G_N_ELEMENTS(names) ? names[i] : 0);
    GBytes *seed = g_byte_array_free_to_bytes(file);
    g_autoptr(GArray) faces = scu_font_faces_new();
    g_assert_true(scu_font_file_read(seed, "", faces, NULL));
    g_ptr_array_add(seeds, seed);
}

FUZZ_TARGET(font, read_font, add_font_seeds)

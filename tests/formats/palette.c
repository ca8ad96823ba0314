#include "formats/palette.h"
#include "formats/oracle.h"
#include "io/packing.h"

static ScuPalette *decode(const void *bytes, size_t size, GError **error)
{
    g_autoptr(GBytes) file = g_bytes_new(bytes, size);
    return scu_palette_decode(file, "File", error);
}

static void assert_swatch(const ScuPalette *palette, guint index, uint32_t rgb, const char *name)
{
    g_assert_cmpuint(index, <, palette->swatches->len);
    const ScuSwatch *swatch = &g_array_index(palette->swatches, ScuSwatch, index);
    assert_color_near(swatch->color, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
                      (rgb & 0xff) / 255.0, 1, 0.51 / 255);
    g_assert_cmpstr(swatch->name, ==, name);
}

/* No shorter file may pass for this one. */
static void assert_cuts_are_noticed(const GByteArray *file, size_t from)
{
    for (size_t size = from; size < file->len; size++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(decode(file->data, size, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_DAMAGED);
    }
}

SCU_TEST(gimp_palettes_as_people_save_them)
{
    const char text[] = "\xef\xbb\xbfGIMP Palette\r\nName:  Dusk \r\nColumns: 4\r\n# 1 2 3\r\n\r\n"
                        "  0 128 255\tSky 2\r\n255\t0\t0\r 1 2 3 50 shades";
    g_autoptr(ScuPalette) palette = decode(text, strlen(text), NULL);
    g_assert_cmpstr(palette->name, ==, "Dusk");
    g_assert_cmpuint(palette->swatches->len, ==, 3);
    assert_swatch(palette, 0, 0x0080ff, "Sky 2");
    assert_swatch(palette, 1, 0xff0000, "");
    assert_swatch(palette, 2, 0x010203, "50 shades");

    const char broken[] = "GIMP Palette\r\n1 2 3\r\n1 2 red\r\n";
    g_autoptr(GError) error = NULL;
    g_assert_null(decode(broken, strlen(broken), &error));
    g_assert_cmpstr(error->message, ==, "Line 3 is not a colour");
}

SCU_TEST(photoshop_palettes_in_each_colour_space)
{
    /* A colour space and four values. The fourth is a printed book's, and is left out. */
    const uint16_t colors[][5] = {
        {0, 0xffff, 0x8080},
        {1, 0xaaaa, 0xffff, 0x8080},
        {2, 0, 0xffff, 0xffff, 0xffff},
        {3, 1, 2, 3, 4},
        {7, 5000},
        {8, 8000},
    };
    g_autoptr(GByteArray) file = g_byte_array_new();
    scu_put_u16(file, 2);
    scu_put_u16(file, G_N_ELEMENTS(colors));
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
        for (int word = 0; word < 5; word++)
            scu_put_u16(file, colors[i][word]);
        scu_put_u32(file, 2);
        scu_put_u32(file, i == 0 ? 'R' << 16 : 0);
    }
    g_autoptr(ScuPalette) palette = decode(file->data, file->len, NULL);
    g_assert_cmpstr(palette->name, ==, "File");
    assert_swatch(palette, 0, 0xff8000, "R");
    assert_swatch(palette, 1, 0x000080, "");
    assert_swatch(palette, 2, 0x00ffff, "");
    assert_swatch(palette, 3, 0x777777, "");
    assert_swatch(palette, 4, 0x333333, "");
    assert_cuts_are_noticed(file, 2);
}

static void put_ase_color(GByteArray *file, const char *model, const float *parts, int count)
{
    scu_put_u16(file, 1);
    scu_put_u32(file, 12 + 4 * count);
    scu_put_unsigned(file, 0x000230420000, 6);
    scu_put_text(file, model);
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &parts[i], sizeof bits);
        scu_put_u32(file, bits);
    }
    scu_put_u16(file, 2);
}

SCU_TEST(illustrator_palettes_in_each_colour_space)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    scu_put_text(file, "ASEF");
    scu_put_unsigned(file, 0x0001000000000005, 8);
    put_ase_color(file, "RGB ", (float[]){0.2F, NAN, 7}, 3);
    scu_put_unsigned(file, 0xc00200000000, 6);
    put_ase_color(file, "CMYK", (float[]){0, 1, 0, 0.2F}, 4);
    put_ase_color(file, "LAB ", (float[]){0.5429F, 80.81F, 69.89F}, 3);
    put_ase_color(file, "Gray", (float[]){0.6F}, 1);
    g_autoptr(ScuPalette) palette = decode(file->data, file->len, NULL);
    const uint32_t expected[] = {0x3300ff, 0xcc00cc, 0xff0000, 0x999999};
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_swatch(palette, i, expected[i], "あ");
    assert_cuts_are_noticed(file, 4);
}

SCU_TEST(sample_palettes_have_their_colours)
{
    const struct {
        const char *name;
        guint count;
        uint32_t first;
        const char *first_name;
    } samples[] = {
        {"procreate/mypalette.swatches", 2, 0xac9046, ""},
        {"procreate/Ascend.swatches", 24, 0x32327c, ""},
        {"palettes/Material_Palette.aco", 256, 0xf44336, "Red 500 - Primary"},
        {"palettes/wisteric-17.ase", 17, 0xc9dab8, "c9dab8"},
        {"palettes/pear36-sep-rn.gpl", 36, 0x5e315b, "5e315b"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *path = test_sample(samples[i].name);
        if (!path)
            return;
        g_autoptr(ScuPalette) palette = scu_palette_read(path, NULL);
        g_assert_cmpuint(palette->swatches->len, ==, samples[i].count);
        assert_swatch(palette, 0, samples[i].first, samples[i].first_name);
    }
    g_autoptr(GPtrArray) paths = samples_in("palettes");
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(ScuPalette) palette = scu_palette_read(paths->pdata[i], NULL);
        g_assert_cmpuint(palette->swatches->len, >, 0);
    }
}

SCU_TEST(a_written_palette_comes_back_and_its_names_stay_names)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autofree char *path = test_path("Mine.GPL");
    test_run(session,
             "{'op': 'palette.write', 'path': '%s', 'colors': ['#102030', [1, 0.6, 0, 1]], "
             "'names': ['one\\n9 9 9']}",
             path);
    g_autoptr(json_object) reply = test_ask(session, "{'op': 'palette.read', 'path': '%s'}", path);
    g_assert_cmpstr(scu_json_text(json_object_object_get(reply, "name")), ==, "\"Mine\"");
    g_assert_cmpstr(scu_json_text(json_object_object_get(reply, "colors")), ==,
                    "[\"#102030\",\"#ff9900\"]");
    g_assert_cmpstr(scu_json_text(json_object_object_get(reply, "names")), ==,
                    "[\"one 9 9 9\",\"\"]");
}

SCU_TEST(an_endless_palette_is_refused)
{
    g_autoptr(GString) text = g_string_new("GIMP Palette\n");
    for (int i = 0; i <= SCU_MAX_SWATCHES; i++)
        g_string_append(text, "1 2 3\n");
    g_autoptr(GError) error = NULL;
    g_assert_null(decode(text->str, text->len, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_LIMIT);
}

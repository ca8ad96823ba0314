/* Files that are made up to hold what no sample does. */
#include "formats/layered/checks.h"
#include "io/packing.h"

#define BYTE (0.51 / 255)

/* Photoshop */

/* Each channel is a ramp from 0 to 1 with a start of its own, over 70 x 2 pixels. */
static double ramp(int channel, int x, int y)
{
    return (x * 3 + y * 20 + channel * 11) / 255.0;
}

static GBytes *ramp_psd(MadeUpPsd psd)
{
    psd.width = 70;
    psd.height = 2;
    g_autoptr(GByteArray) samples = g_byte_array_new();
    for (int i = 0; i < psd.channel_count * 140; i++) {
        double value = ramp(i / 140, i % 70, i / 70 % 2);
        union {
            float light;
            uint32_t bits;
        } linear = {(float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4))};
        scu_put_unsigned(
            samples, psd.depth == 32 ? linear.bits : (uint32_t)rint(value * ((1 << psd.depth) - 1)),
            psd.depth / 8);
    }
    psd.samples = samples->data;
    return made_up_psd(psd);
}

SCU_TEST(every_depth_comes_in_every_compression)
{
    for (int n = 0; n < 3 * 4 * 2 * 2; n++) {
        bool gray = n / 12 % 2;
        g_autoptr(GBytes) file = ramp_psd((MadeUpPsd){.depth = 8 << n % 3,
                                                      .compression = n / 3 % 4,
                                                      .mode = gray ? PSD_GRAY : PSD_RGB,
                                                      .channel_count = gray ? 1 : 3,
                                                      .large = n / 24});
        for (int merged = 0; merged < 2; merged++) {
            g_autoptr(ScuDocument) document =
                read_import((ScuImport){file, .merged = merged}, NULL);
            for (int x = 0; x < 70; x += 23)
                assert_color_near(color_at(document, x, 1), ramp(0, x, 1), ramp(!gray, x, 1),
                                  ramp(2 * !gray, x, 1), 1, 0.1 / 255);
        }
    }
}

SCU_TEST(every_colour_mode_becomes_rgb)
{
    const struct {
        PsdMode mode;
        int depth, channel_count;
        const char *samples;
        ScuColor expected;
    } cases[] = {
        {PSD_BITMAP, 1, 1, "\x80", {0, 0, 0}},
        {PSD_BITMAP, 1, 1, "\x7f", {1, 1, 1}},
        {PSD_INDEXED, 8, 1, "\x66", {0.4, 0.6, 0.2}},
        {PSD_CMYK, 8, 4, "\0\xff\xff\xff", {0, 1, 1}}, /* all of the cyan, with no profile */
        {PSD_CMYK, 16, 4, "\xff\xff\0\0\xff\xff\xff\xff", {1, 0, 1}},
        {PSD_LAB, 8, 3, "\xff\x80\x80", {1, 1, 1}},
        {PSD_LAB, 16, 3, "\x80\0\x80\0\x80\0", {0.466, 0.466, 0.466}},
        {PSD_LAB, 16, 3, "\x8a\xfb\xd0\xce\xc5\xe4", {1, 0, 0}}, /* 54.29, 80.80, 69.89 */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) file = made_up_psd((MadeUpPsd){
            1, 1, cases[i].depth, cases[i].mode, .channel_count = cases[i].channel_count,
            .samples = (const uint8_t *)cases[i].samples,
            .no_layer = cases[i].mode == PSD_BITMAP || cases[i].mode == PSD_INDEXED});
        g_autoptr(ScuDocument) document = read_import((ScuImport){file}, NULL);
        ScuColor expected = cases[i].expected;
        assert_color_near(color_at(document, 0, 0), expected.r, expected.g, expected.b, 1,
                          2.0 / 255);
    }
}

static MadeUpPsd gray_psd(void)
{
    static const uint8_t samples[8 * 8] = {0};
    return (MadeUpPsd){8, 8, 8, PSD_GRAY, .channel_count = 1, .samples = samples};
}

SCU_TEST(old_names_are_read_in_their_likely_encoding)
{
    static const char *const cases[][2] = {{"\x90\xfc\x89\xe6", "線画"},
                                           {"\x83\x8c\x83\x43\x83\x84", "レイヤ"},
                                           {"Arri\xe8re-plan", "Arrière-plan"},
                                           {"線画", "線画"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        MadeUpPsd psd = gray_psd();
        psd.name = cases[i][0];
        g_autoptr(ScuDocument) document = read_whole(made_up_psd(psd));
        layer_named(document, cases[i][1]);
    }
}

SCU_TEST(a_vector_mask_is_drawn)
{
    /* A closed path round the left half and half a pixel more, in sixteenths of the canvas. */
    static const int corners[][2] = {{0, 0}, {9, 0}, {9, 16}, {0, 16}};
    GByteArray *block = g_byte_array_new();
    scu_put_unsigned(block, UINT64_C(3) << 32, 8);
    scu_put_unsigned(block, 0x0000000400010001, 8);
    for (int i = 0; i < 18; i++)
        scu_put_u8(block, 0);
    for (int i = 0; i < 4 * 3; i++) {
        if (i % 3 == 0)
            scu_put_u16(block, 2);
        scu_put_u32(block, corners[i / 3][1] << 20);
        scu_put_u32(block, corners[i / 3][0] << 20);
    }
    g_autoptr(GBytes) outline = g_byte_array_free_to_bytes(block);
    MadeUpPsd psd = gray_psd();
    psd.block_key = "vmsk";
    psd.block = outline;
    g_autoptr(ScuDocument) document = read_whole(made_up_psd(psd));
    for (int x = 0; x < 8; x++)
        assert_color_near(color_at(document, x, 3), 0, 0, 0, CLAMP(4.5 - x, 0, 1), 2 * BYTE);
}

/* OpenRaster */

static GBytes *openraster_of(const char *layers)
{
    return made_up_zip(
        "data/red.png", made_up_png(4, 4, (ScuColor){1, 0, 0, 1}), "data/blue.png",
        made_up_png(4, 4, (ScuColor){0, 0, 1, 1}), "data/shape.svg", made_up_text("<svg/>"),
        "stack.xml",
        made_up_text("\xef\xbb\xbf<image w='8' h='4'>\r\n<stack>%s</stack></image>\r\n", layers),
        NULL);
}

SCU_TEST(openraster_is_read_as_people_write_it)
{
    g_autoptr(ScuDocument) document = read_whole(openraster_of(
        "<stack name='a &amp; b' isolation='auto'><layer src='./data/blue.png' x='-2' "
        "opacity='0,5' "
        "selected='true'/></stack><layer src='/data/red.png' name='Red' edit-locked='true'/>"));
    assert_color_near(color_at(document, 1, 0), 0.5, 0, 0.5, 1, BYTE);
    assert_color_near(color_at(document, 2, 0), 1, 0, 0, 1, BYTE);
    g_assert_cmpint(layer_named(document, "a & b")->props.blend, ==, SCU_BLEND_PASS_THROUGH);
    g_assert_true(layer_named(document, "Red")->props.locked);
    g_assert_cmpuint(document->active, ==, layer_named(document, "Layer")->id);
}

SCU_TEST(inherited_alpha_covers_every_layer_below)
{
    g_autoptr(ScuDocument) document = read_whole(
        openraster_of("<layer src='data/blue.png' x='1' composite-op='svg:src-atop'/>"
                      "<layer src='data/red.png' x='4'/><layer src='data/red.png' x='-2'/>"));
    assert_color_near(color_at(document, 1, 0), 0, 0, 1, 1, BYTE);
    assert_color_near(color_at(document, 3, 0), 0, 0, 0, 0, BYTE);
    assert_color_near(color_at(document, 4, 0), 0, 0, 1, 1, BYTE);
    assert_color_near(color_at(document, 5, 0), 1, 0, 0, 1, BYTE);
}

SCU_TEST(openraster_names_what_it_cannot_keep)
{
    g_autoptr(GBytes) file =
        openraster_of("<layer name='Eraser' src='data/blue.png' composite-op='svg:dst-out'/>"
                      "<layer name='Logo' src='data/shape.svg'/>");
    g_autofree char *notes = NULL;
    g_autoptr(ScuDocument) document = read_import((ScuImport){file}, &notes);
    assert_contains(notes, "Layer \"Eraser\": its blend mode \"svg:dst-out\"");
    assert_contains(notes, "Layer \"Logo\": its picture");
    g_assert_false(layer_named(document, "Eraser")->props.visible);
    assert_refused(openraster_of("<layer src='data/gone.png'/>"), SCU_ERROR_DAMAGED,
                   "lacks \"data/gone.png\"");
}

/* Krita */

static GBytes *krita_maindoc(const char *space, const char *layers)
{
    return made_up_text(
        "<DOC><IMAGE width='100' height='70' name='é' x-res='150' colorspacename='%s'>"
        "<layers>%s</layers></IMAGE></DOC>",
        space, layers);
}

SCU_TEST(krita_tiles_come_in_every_colour_space)
{
    const struct {
        const char *space, *pixel;
        size_t size;
        ScuColor expected;
    } cases[] = {
        {"RGBA", "\x33\x66\xff\x99", 4, {1, 0.4, 0.2, 0.6}},
        {"RGBA16", "\x33\x33\0\x80\xff\xff\xff\xff", 8, {1, 0.5, 0.2, 1}},
        {"RGBAF16", "\0\x40\0\x38\0\xb8\0\x3c", 8, {1, 0.5, 0, 1}},
        {"RGBAF32", "\0\0\x80\x3e\0\0\0\x3f\0\0\0\0\0\0\x80\x3f", 16, {0.25, 0.5, 0, 1}},
        {"GRAYA", "\x66\x99", 2, {0.4, 0.4, 0.4, 0.6}},
        {"CMYK", "\xff\0\0\0\xff", 5, {0, 1, 1, 1}},
        {"LABA", "\0\x80\x80\x80\x80\x80\xff\xff", 8, {0.466, 0.466, 0.466, 1}},
    };
    for (size_t n = 0; n < 2 * G_N_ELEMENTS(cases); n++) {
        g_autoptr(GBytes) file = made_up_zip(
            "maindoc.xml",
            krita_maindoc(cases[n / 2].space, "<layer nodetype='paintlayer' filename='one'/>"),
            "?/layers/one", made_up_krita_tiles(cases[n / 2].pixel, cases[n / 2].size, n % 2),
            NULL);
        g_autoptr(ScuDocument) document = read_import((ScuImport){file}, NULL);
        ScuColor expected = cases[n / 2].expected;
        assert_color_near(color_at(document, 63, 63), expected.r, expected.g, expected.b,
                          expected.a, BYTE);
        g_assert_cmpfloat(document->canvas.dpi, ==, 150);
    }
}

SCU_TEST(krita_layers_have_offsets_default_pixels_and_masks)
{
    g_autoptr(ScuDocument) document = read_whole(made_up_zip(
        "maindoc.xml",
        krita_maindoc("RGBA", "<layer nodetype='grouplayer'><layers><mask "
                              "nodetype='transparencymask' filename='mask' x='90'/>"
                              "<layer nodetype='paintlayer' filename='one' x='5' y='3'><masks>"
                              "<mask nodetype='transparencymask' filename='mask' "
                              "x='95'/></masks></layer></layers></layer>"),
        "é/layers/one", made_up_krita_tiles("\0\0\0\0", 4, true), "é/layers/one.defaultpixel",
        g_bytes_new("\0\0\xff\xff", 4), "é/layers/mask.pixelselection",
        made_up_krita_tiles("\x66", 1, true), "é/layers/mask.pixelselection.defaultpixel",
        g_bytes_new("\xff", 1), NULL));
    assert_color_near(color_at(document, 4, 3), 1, 0, 0, 1, BYTE);
    assert_color_near(color_at(document, 5, 3), 0, 0, 0, 0, BYTE);
    assert_color_near(color_at(document, 68, 66), 0, 0, 0, 0, BYTE);
    assert_color_near(color_at(document, 89, 0), 1, 0, 0, 1, BYTE);
    assert_color_near(color_at(document, 90, 0), 1, 0, 0, 0.4, BYTE);
    assert_color_near(color_at(document, 95, 0), 1, 0, 0, 0.4 * 0.4, BYTE);
}

/* Procreate */

/* 70 x 3, with one premultiplied pixel at 1, 0 as stored: the second of the bottom row. */
static GBytes *procreate_of(const char *settings, const char *layers)
{
    uint8_t paint[3][70][4] = {{{0}, {102, 0, 51, 102}}};
    uint8_t mask[3][70];
    memset(mask, 153, sizeof mask);
    g_autofree char *json = g_strdup_printf("{'size': '{70, 3}', 'tileSize': 256, "
                                            "'backgroundHidden': true, %s 'unwrappedLayers': [%s]}",
                                            settings, layers);
    return made_up_zip("Document.archive", made_up_archive(json), "A/0~0.lz4",
                       made_up_lz4_chunk(paint, sizeof paint), "B/0~0.chunk",
                       made_up_lzo_chunk(mask, sizeof mask), NULL);
}

SCU_TEST(procreate_is_turned_and_flipped)
{
    const struct {
        const char *settings;
        int x, y;
    } cases[] = {
        {"'orientation': 1,", 1, 2},
        {"'orientation': 2,", 68, 0},
        {"'orientation': 3,", 2, 68},
        {"'orientation': 4,", 0, 1},
        {"'orientation': 1, 'flippedHorizontally': true,", 68, 2},
        {"'orientation': 4, 'flippedVertically': true,", 2, 1},
    };
    SCU_FOR_EACH_TIER(tier) {
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            g_autoptr(ScuDocument) document =
                read_whole(procreate_of(cases[i].settings, "{'UUID': 'A'}"));
            assert_color_near(color_at(document, cases[i].x, cases[i].y), 1, 0, 0.5, 0.4, BYTE);
        }
    }
}

SCU_TEST(procreate_has_groups_masks_clipping_and_modes)
{
    g_autoptr(ScuDocument) document = read_whole(procreate_of(
        "", "{'$class': 'SilicaGroup', 'name': 'Group', 'isHidden': true, 'children': ["
            "{'name': 'Top', 'clipped': true, 'blend': 0, 'extendedBlend': 22, 'opacity': 0.25}, "
            "{'name': 'Low'}]},"
            "{'name': 'Masked', 'UUID': 'A', 'preserve': true, 'mask': {'UUID': 'B'}}"));
    const ScuLayer *group = layer_named(document, "Group");
    const ScuLayerProps *top = &scu_layer_child(group, 1)->props;
    g_assert_false(group->props.visible);
    g_assert_cmpstr(top->name, ==, "Top");
    g_assert_true(top->clip && top->blend == SCU_BLEND_LINEAR_LIGHT && top->opacity == 0.25);
    g_assert_true(layer_named(document, "Masked")->props.alpha_lock);
    assert_color_near(color_at(document, 1, 2), 1, 0, 0.5, 0.4 * 0.6, BYTE);
}

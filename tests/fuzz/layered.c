/* A checksum would turn away nearly every change to an archive, so the parsers behind one get their
 * input wrapped in a sound archive. */
#include "document/adjustment-layer.h"
#include "exchange/table.h"
#include "formats/layered/descriptor.h"
#include "formats/layered/made-up.h"
#include "formats/layered/psd-adjustments.h"
#include "formats/layered/psd-outline.h"
#include "fuzz/fuzz.h"
#include "io/zip-file.h"
#include "support/adjustments.h"

static void read_layers_and_merged(GBytes *file)
{
    for (int merged = 0; merged < 2; merged++) {
        g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(ScuDocument) document =
            scu_format_decode(&(ScuImport){file, "File", .notes = notes, .merged = merged}, NULL);
        for (guint i = 0; i < notes->len; i++)
            g_assert_true(g_utf8_validate(notes->pdata[i], -1, NULL));
    }
}

static void read_archive(GBytes *taken)
{
    g_autoptr(GBytes) file = taken;
    read_layers_and_merged(file);
}

/* Photoshop */

static GBytes *bytes_after(const char *start, size_t size, GBytes *taken)
{
    GByteArray *bytes = g_bytes_unref_to_array(taken);
    return g_byte_array_free_to_bytes(g_byte_array_prepend(bytes, (const uint8_t *)start, size));
}

static void read_psd(GBytes *input)
{
    if (scu_psd_format.recognize(input) || scu_psb_format.recognize(input))
        read_layers_and_merged(input);
}

static void add_psd_seeds(GPtrArray *seeds)
{
    g_autoptr(ScuDocument) document = made_up_painting(4, 4);
    g_ptr_array_add(seeds, made_up_file(&scu_psd_format, document, 8));
    g_ptr_array_add(seeds, made_up_file(&scu_psb_format, document, 16));

    static const uint8_t samples[4 * 4 * 6] = {1, 2, 3, 250, 63, 128};
    static const char path[4 * 26 + 8] = {
        [3] = 3, [11] = 3, [13] = 1, [35] = 1, [61] = 2, [70] = 1, [87] = 2, [100] = 1};
    g_autoptr(GBytes) outline = g_bytes_new_static(path, sizeof path);
    g_autoptr(GBytes) effects = bytes_after("\0\0\0\0\0\0\0\x10", 8, made_up_descriptor());
    const MadeUpPsd files[] = {
        {3, 2, 8, PSD_RGB, PSD_RAW, .channel_count = 3, .block_key = "vmsk", .block = outline},
        {3, 2, 32, PSD_GRAY, PSD_ZIP_PREDICTED, .channel_count = 1, .block_key = "lfx2",
         .block = effects},
        {3, 2, 16, PSD_CMYK, PSD_PACKBITS, .channel_count = 4},
        {3, 2, 8, PSD_INDEXED, PSD_ZIP, .channel_count = 1, .no_layer = true},
        {9, 2, 1, PSD_BITMAP, PSD_PACKBITS, .channel_count = 1, .no_layer = true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        MadeUpPsd file = files[i];
        file.samples = samples;
        g_ptr_array_add(seeds, made_up_psd(file));
    }
}

FUZZ_TARGET(psd, read_psd, add_psd_seeds)

static void read_descriptor(GBytes *input)
{
    ScuReader reader = scu_reader_of(input);
    json_object_put(scu_descriptor_read(&reader, NULL));
}

static void add_descriptor_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, made_up_descriptor());
}

FUZZ_TARGET(descriptor, read_descriptor, add_descriptor_seeds)

/* A tagged block of an adjustment or a fill: its signature, key and length, and then its data. */
static void read_psd_adjustment(GBytes *input)
{
    enum { KEY_AT = 4, DATA_AT = 12 };
    size_t size;
    const char *bytes = g_bytes_get_data(input, &size);
    if (size < DATA_AT || memchr(bytes + KEY_AT, 0, 4))
        return;
    g_autofree char *key = g_strndup(bytes + KEY_AT, 4);
    g_autoptr(GBytes) block = g_bytes_new_from_bytes(input, DATA_AT, size - DATA_AT);
    read_archive(made_up_psd((MadeUpPsd){1, 1, 8, PSD_RGB, PSD_RAW, .channel_count = 3,
                                         .samples = (const uint8_t *)"abc", .block_key = key,
                                         .block = block}));
}

static void add_psd_adjustment_seed(GPtrArray *seeds, const SampleAdjustment *sample)
{
    g_autofree char *text = g_strdup_printf("{'kind':'%s'%s}", sample->kind, sample->settings);
    g_autoptr(json_object) description = json_tokener_parse(text);
    g_autoptr(ScuDocument) document = made_up_painting(4, 4);
    g_autoptr(ScuLayer) layer = scu_layer_new(SCU_LAYER_PAINT, "");
    GByteArray *block = g_byte_array_new();
    g_assert_true(scu_layer_describe(layer, description, NULL));
    g_autoptr(GHashTable) patterns = scu_psd_patterns_new();
    g_assert_true(scu_psd_put_adjustment(block, &(ScuExport){.document = document}, layer, false,
                                         patterns, NULL));
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(block));
}

static void add_psd_adjustment_seeds(GPtrArray *seeds)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sample_adjustments); i++)
        add_psd_adjustment_seed(seeds, &sample_adjustments[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(sample_fills); i++)
        add_psd_adjustment_seed(seeds, &sample_fills[i]);
}

FUZZ_TARGET(psd_adjustment, read_psd_adjustment, add_psd_adjustment_seeds)

/* A shape's path, whose first byte also chooses a stroke. */
static void draw_psd_outline(GBytes *input)
{
    ScuReader block = scu_reader_of(input);
    int style = block.left > 0 ? block.at[0] : 0;
    g_autofree char *text = g_strdup_printf(
        "{'strokeStyleLineWidth':%d,'strokeStyleLineDashSet':[%s],'strokeStyleLineCapType':'Round',"
        "'strokeStyleLineJoinType':'%s'}",
        1 + style / 4, style & 1 ? "0,2" : "", style & 2 ? "Round" : "Miter");
    g_autoptr(json_object) stroke = json_tokener_parse(text);
    ScuMatrix turn = scu_matrix_turn(30);
    G_GNUC_UNUSED g_autoptr(GByteArray) moved = scu_psd_outline_moved(block, &turn, 0);
    PsdOutline outline;
    g_autoptr(ScuTileMap) tiles = NULL;
    if (scu_psd_outline_parse(&outline, block, (ScuRect){0, 0, 70, 20}) &&
        scu_psd_outline_add_stroke(&outline, stroke))
        g_assert_true(scu_psd_outline_draw(&outline, &tiles, NULL, NULL));
}

static void add_psd_outline_seeds(GPtrArray *seeds)
{
    /* A closed path of three knots. */
    static const char triangle[8 + 4 * 26] = {
        [0] = 9, [11] = 3, [13] = 1, [35] = 1, [61] = 2, [70] = 1, [87] = 2, [100] = 1};
    g_ptr_array_add(seeds, g_bytes_new_static(triangle, sizeof triangle));
}

FUZZ_TARGET(psd_outline, draw_psd_outline, add_psd_outline_seeds)

/* ZIP and OpenRaster */

static void read_zip(GBytes *input)
{
    g_autoptr(ScuZip) zip = scu_zip_open(input, NULL);
    for (const char *const *name = zip ? scu_zip_names(zip) : NULL; name && *name; name++) {
        g_bytes_unref(scu_zip_peek(zip, *name, 40));
        g_bytes_unref(scu_zip_read(zip, *name, 1 << 20, NULL));
    }
}

static void add_zip_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds,
                    made_up_zip("a/b", made_up_text("%99s", "x"), "c", made_up_text("y"), NULL));
}

FUZZ_TARGET(zip, read_zip, add_zip_seeds)

static void read_openraster(GBytes *input)
{
    static GBytes *png;
    png = png ? png : made_up_png(3, 2, (ScuColor){1, 0, 0, 0.5});
    read_archive(made_up_zip("stack.xml", g_bytes_ref(input), "a", g_bytes_ref(png),
                             "mergedimage.png", g_bytes_ref(png), NULL));
}

static void add_openraster_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(
        seeds,
        made_up_text(
            "<image w='5' h='4' xres='72'><stack><stack name='g' isolation='auto' opacity='0.5'>"
            "<layer src='a' composite-op='svg:src-atop' x='-1' y='2' "
            "selected='true'/><text/></stack>"
            "<layer src='a' alpha-preserve='true' composite-op='krita:erase' visibility='hidden'/>"
            "<stack scumble:helper='clipping'><layer src='a' scumble:mask='a' scumble:mask-x='1' "
            "scumble:properties='{\"has_mask\":true,\"blend\":\"add\"}'/></stack><layer src='/a'/>"
            "</stack></image>"));
}

FUZZ_TARGET(openraster, read_openraster, add_openraster_seeds)

/* Krita */

static GBytes *krita_layers(void)
{
    return made_up_text(
        "<DOC><IMAGE width='9' height='70' x-res='72' colorspacename='RGBA'><layers>"
        "<layer nodetype='paintlayer' filename='a' x='1' y='-1' opacity='9' channelflags='1110'>"
        "<masks><mask nodetype='transparencymask' filename='m'/></masks></layer>"
        "<layer nodetype='grouplayer' passthrough='1'><layers><layer "
        "nodetype='shapelayer'/></layers>"
        "</layer><layer filename='a' colorspacename='GRAYA16' compositeop='burn'/></layers>"
        "<ProjectionBackgroundColor ColorData='AAD//w=='/></IMAGE></DOC>");
}

static void read_krita(GBytes *layers, GBytes *tiles)
{
    read_archive(made_up_zip("maindoc.xml", layers, "i/layers/a", tiles, "i/layers/a.defaultpixel",
                             made_up_text("abcd"), "i/layers/m.pixelselection",
                             made_up_krita_tiles("a", 1, true), NULL));
}

static void read_krita_layers(GBytes *input)
{
    read_krita(g_bytes_ref(input), made_up_krita_tiles("abcd", 4, true));
}

static void add_krita_layers_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, krita_layers());
}

FUZZ_TARGET(krita, read_krita_layers, add_krita_layers_seeds)

static void read_krita_tiles(GBytes *input)
{
    read_krita(krita_layers(), g_bytes_ref(input));
}

static void add_krita_tiles_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, made_up_krita_tiles("abcd", 4, true));
}

static void read_krita_filter(GBytes *input)
{
    GString *layers = g_string_new("<DOC><IMAGE width='2' height='2'><layers>"
                                   "<layer filename='f' generatorname='color'/>");
    static const char *const filters[] = {"desaturate", "perchannel", "levels", "hsvadjustment",
                                          "threshold"};
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++)
        g_string_append_printf(layers, "<layer nodetype='a' filename='f' filtername='%s'/>",
                               filters[i]);
    g_string_append(layers, "</layers></IMAGE></DOC>");
    read_archive(made_up_zip("maindoc.xml", g_string_free_to_bytes(layers),
                             "i/layers/f.filterconfig", g_bytes_ref(input), NULL));
}

static void add_krita_filter_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(
        seeds, made_up_text(
                   "<params><param name='nTransfers'>8</param><param "
                   "name='curve0'>0,0;0.5,0.9;1,1;</param>"
                   "<param name='lightness'>0.1;0.9;2;0;1</param><param "
                   "name='type'>1</param><param name='h'>9</param>"
                   "<param name='color'><![CDATA[<color><RGB r='1'/></color>]]></param></params>"));
}

FUZZ_TARGET(krita_filter, read_krita_filter, add_krita_filter_seeds)
FUZZ_TARGET(krita_tiles, read_krita_tiles, add_krita_tiles_seeds)

/* Procreate */

static const uint8_t procreate_pixels[5 * 4 * 4] = {1, 2, 3, 4, 255};

static GBytes *procreate_archive(void)
{
    return made_up_archive(
        "{'size': '{5, 4}', 'tileSize': 64, 'orientation': 3, 'backgroundColor': 'twelve bytes', "
        "'composite': {'UUID': 'A'}, 'unwrappedLayers': [{'$class': 'SilicaGroup', 'children': ["
        "{'UUID': 'A', 'name': 'a', 'blend': 1, 'opacity': 0.5, 'mask': {'UUID': 'B'}}]}]}");
}

static void read_procreate(GBytes *input)
{
    read_archive(made_up_zip("Document.archive", g_bytes_ref(input), "A/0~0.lz4",
                             made_up_lz4_chunk(procreate_pixels, sizeof procreate_pixels), NULL));
}

static void add_procreate_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, procreate_archive());
    g_ptr_array_add(seeds, made_up_text("<plist><dict><key>size</key><string>{1, 1}</string>"
                                        "<key>layers</key><array><dict/></array></dict></plist>"));
}

FUZZ_TARGET(procreate, read_procreate, add_procreate_seeds)

static void read_procreate_chunk(GBytes *input)
{
    ScuReader start = scu_reader_of(input);
    const char *name = scu_read_tag(&start, "bv4") ? "A/0~0.lz4" : "A/0~0.chunk";
    read_archive(
        made_up_zip("Document.archive", procreate_archive(), name, g_bytes_ref(input), NULL));
}

static void add_procreate_chunk_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, made_up_lz4_chunk(procreate_pixels, sizeof procreate_pixels));
    g_ptr_array_add(seeds, made_up_lzo_chunk(procreate_pixels, sizeof procreate_pixels));
}

FUZZ_TARGET(procreate_chunk, read_procreate_chunk, add_procreate_chunk_seeds)

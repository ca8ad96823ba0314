/* Files that are damaged or past a limit. Each is refused before its pixels are decoded. */
#include "formats/layered/checks.h"
#include "io/packing.h"

static GBytes *with_u32(GBytes *file, size_t offset, uint32_t value)
{
    GByteArray *copy = g_bytes_unref_to_array(g_bytes_ref(file));
    uint32_t stored = GUINT32_TO_BE(value);
    memcpy(copy->data + offset, &stored, sizeof stored);
    return g_byte_array_free_to_bytes(copy);
}

static GBytes *with_size(GBytes *file, size_t offset, uint32_t side)
{
    g_autoptr(GBytes) tall = with_u32(file, offset, side);
    return with_u32(tall, offset + 4, side);
}

SCU_TEST(a_psd_cannot_claim_more_pixels_than_it_holds)
{
    enum { CANVAS_SIZE = 14, LAYER_SIZE = 52 };
    for (PsdCompression compression = PSD_RAW; compression <= PSD_ZIP_PREDICTED; compression++) {
        g_autoptr(GBytes) file =
            made_up_psd((MadeUpPsd){2, 2, 8, PSD_GRAY, compression, .channel_count = 1,
                                    .samples = (const uint8_t *)"abcd"});
        assert_refused(with_size(file, CANVAS_SIZE, 300000), SCU_ERROR_LIMIT, "65536");
        assert_refused(with_size(file, CANVAS_SIZE, 30000), SCU_ERROR_DAMAGED, "cut short");
        assert_refused(with_size(file, LAYER_SIZE, 4000), SCU_ERROR_DAMAGED, "cut short");
        assert_refused(with_size(file, LAYER_SIZE, 1000000), SCU_ERROR_LIMIT, "too large");
        assert_refused(with_size(file, LAYER_SIZE, INT32_MAX), SCU_ERROR_DAMAGED, "list of layers");
    }
}

SCU_TEST(a_file_cut_short_anywhere_is_refused)
{
    g_autoptr(ScuDocument) document = made_up_painting(20, 12);
    const ScuFormat *formats[] = {&scu_psd_format, &scu_psb_format, &scu_openraster_format};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GBytes) file = made_up_file(formats[i], document, 8);
        for (size_t size = g_bytes_get_size(file) - 1; size > 200; size -= 97)
            assert_refused(g_bytes_new_from_bytes(file, 0, size), SCU_ERROR_DAMAGED, "cut short");
    }
}

static char *repeated(const char *opening, const char *closing, int times)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < 2 * times; i++)
        g_string_append(text, i < times ? opening : closing);
    return g_string_free(text, FALSE);
}

static GBytes *openraster_repeating(const char *opening, const char *closing, int times)
{
    g_autofree char *layers = repeated(opening, closing, times);
    return made_up_zip("stack.xml",
                       made_up_text("<image w='1' h='1'><stack>%s</stack></image>", layers),
                       "a.png", made_up_png(512, 512, (ScuColor){1, 0, 0, 1}), NULL);
}

static GBytes *nested_psd(int depth)
{
    g_autoptr(ScuDocument) document = scu_document_new(1, 1, NULL);
    ScuLayer *group = document->root;
    for (int i = 0; i < depth; i++) {
        ScuLayer *inner = scu_layer_new(SCU_LAYER_GROUP, "Group");
        inner->props.visible = false; /* which keeps the writer from composing it */
        scu_layer_insert_child(group, -1, inner);
        group = inner;
    }
    return made_up_file(&scu_psd_format, document, 8);
}

SCU_TEST(groups_nest_to_the_limit_and_no_further)
{
    scu_document_unref(read_whole(nested_psd(SCU_MAX_GROUP_DEPTH)));
    assert_refused(nested_psd(SCU_MAX_GROUP_DEPTH + 1), SCU_ERROR_LIMIT, "nested more than 64");
    scu_document_unref(
        read_whole(openraster_repeating("<stack>", "</stack>", SCU_MAX_GROUP_DEPTH)));
    assert_refused(openraster_repeating("<stack>", "</stack>", SCU_MAX_GROUP_DEPTH + 1),
                   SCU_ERROR_LIMIT, "nested more than 64");
    assert_refused(openraster_repeating("<stack>", "</stack>", 100000), SCU_ERROR_LIMIT,
                   "nested more than 64");
    g_autofree char *groups =
        repeated("<layer nodetype='grouplayer'><layers>", "</layers></layer>", 65);
    assert_refused(
        made_up_zip(
            "maindoc.xml",
            made_up_text("<DOC><IMAGE width='1' height='1'><layers>%s</layers></IMAGE></DOC>",
                         groups),
            NULL),
        SCU_ERROR_LIMIT, "nested more than 64");
}

SCU_TEST(an_archive_cannot_multiply_its_contents)
{
    assert_refused(openraster_repeating("<layer/>", "", SCU_MAX_LAYERS + 1), SCU_ERROR_LIMIT,
                   "more than 10000 layers");
    assert_refused(openraster_repeating("<layer src='a.png'/>", "", 9000), SCU_ERROR_LIMIT,
                   "too large");
    g_autofree char *layers = repeated("<layer src='a.png'/>", "", 1000);
    GByteArray *padded = g_bytes_unref_to_array(made_up_png(1, 1, (ScuColor){0}));
    g_autofree uint8_t *zeros = g_malloc0(1 << 20);
    assert_refused(
        made_up_zip("stack.xml", made_up_text("<image w='1' h='1'>%s</image>", layers), "a.png",
                    g_byte_array_free_to_bytes(g_byte_array_append(padded, zeros, 1 << 20)), NULL),
        SCU_ERROR_LIMIT, "too large");
    assert_refused(made_up_zip("stack.xml", made_up_text("<image%*s/>", 17 << 20, ""), NULL),
                   SCU_ERROR_LIMIT, "larger than the limit");
    assert_refused(
        made_up_zip("stack.xml",
                    made_up_text("<!DOCTYPE image [<!ENTITY a 'aaaa'>]><image w='&a;'/>"), NULL),
        SCU_ERROR_DAMAGED, "stack.xml");
    assert_refused(
        made_up_zip(
            "maindoc.xml",
            made_up_text("<DOC><IMAGE width='1' height='1'><layers><layer "
                         "filename='a'/></layers></IMAGE></DOC>"),
            "x/layers/a",
            made_up_text("VERSION 2\nTILEWIDTH 64\nTILEHEIGHT 64\nPIXELSIZE 4\nDATA 900000000\n"),
            NULL),
        SCU_ERROR_LIMIT, "too large");
    assert_refused(
        made_up_zip("Document.archive", made_up_archive("{'size': '{99999999999, 1}'}"), NULL),
        SCU_ERROR_LIMIT, "65536");
}

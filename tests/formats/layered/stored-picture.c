/* Files whose own merged picture is not what their layers give here. */
#include "formats/layered/checks.h"
#include "formats/oracle.h"

#define DIFFERS "look different"

enum { SIDE = 100 };

static GBytes *gray_png(int side, double level)
{
    return made_up_png(side, side, (ScuColor){level, level, level, 1});
}

/* Gray paper, with a square of half-transparent black in its last corner. */
static GBytes *openraster(int square, GBytes *taken_merged)
{
    return made_up_zip("stack.xml",
                       made_up_text("<image w='%d' h='%d'><stack><layer src='ink' x='%d' y='%d'/>"
                                    "<layer src='paper'/></stack></image>",
                                    SIDE, SIDE, SIDE - square, SIDE - square),
                       "ink", made_up_png(square, square, (ScuColor){0, 0, 0, 0.5}), "paper",
                       gray_png(SIDE, 0.8), "mergedimage.png", taken_merged, NULL);
}

/* Takes the file. */
static void assert_flat_gray(GBytes *taken, bool differs, double level)
{
    g_autoptr(GBytes) file = taken;
    g_autofree char *notes = NULL, *flat_notes = NULL;
    g_autoptr(ScuDocument) layers = read_import((ScuImport){file}, &notes);
    g_autoptr(ScuDocument) flat = read_import((ScuImport){file, .flat = true}, &flat_notes);
    g_assert_cmpint(strstr(notes, DIFFERS) != NULL, ==, differs);
    g_assert_cmpint(strstr(flat_notes, DIFFERS) != NULL, ==, differs);
    if (differs)
        g_assert_false(layer_named(layers, "Merged picture")->props.visible);
    assert_color_near(color_at(flat, flat->canvas.width - 1, flat->canvas.height - 1), level, level,
                      level, 1, 0.003);
}

SCU_TEST(a_difference_is_a_loss_however_small_its_area)
{
    SCU_FOR_EACH_TIER(tier) {
        assert_flat_gray(openraster(SIDE, gray_png(SIDE, 0.7)), true, 0.7);
        assert_flat_gray(openraster(5, gray_png(SIDE, 0.8)), true, 0.8);
    }
}

SCU_TEST(linear_light_is_chosen_where_it_gives_the_stored_picture)
{
    g_autoptr(GBytes) file = openraster(SIDE, gray_png(SIDE, 0.584));
    g_autofree char *notes = NULL;
    g_autoptr(ScuDocument) document = read_import((ScuImport){file}, &notes);
    assert_contains(notes, "blend in linear light");
    g_assert_cmpint(scu_layer_child_count(document->root), ==, 2);
    assert_color_near(color_at(document, 50, 50), 0.584, 0.584, 0.584, 1, 0.003);
}

SCU_TEST(rounding_and_stray_pixels_are_not)
{
    assert_flat_gray(openraster(SIDE, gray_png(SIDE, 0.415)), false, 0.4);
    assert_flat_gray(openraster(3, gray_png(SIDE, 0.8)), false, 0.4);
}

SCU_TEST(a_placeholder_never_replaces_the_layers)
{
    assert_flat_gray(openraster(SIDE, gray_png(SIDE, 1)), false, 0.4);
    assert_flat_gray(openraster(SIDE, gray_png(SIDE, 0)), false, 0.4);
    assert_flat_gray(openraster(SIDE, made_up_png(SIDE, SIDE, (ScuColor){0})), false, 0.4);
    assert_flat_gray(openraster(SIDE, gray_png(SIDE / 2, 0.6)), false, 0.4);
    g_autoptr(GBytes) whole = gray_png(SIDE, 0.6);
    assert_flat_gray(openraster(SIDE, g_bytes_new_from_bytes(whole, 0, 40)), false, 0.4);
}

SCU_TEST(photoshop_and_krita_files_are_compared_too)
{
    GByteArray *psd = g_bytes_unref_to_array(
        made_up_psd((MadeUpPsd){1, 1, 8, PSD_GRAY, PSD_RAW, false, 1, (const uint8_t[]){51}}));
    psd->data[psd->len - 1] = 153;
    assert_flat_gray(g_byte_array_free_to_bytes(psd), true, 0.6);

    assert_flat_gray(
        made_up_zip("maindoc.xml",
                    made_up_text("<DOC><IMAGE width='9' height='9'><layers><layer filename='a'/>"
                                 "</layers></IMAGE></DOC>"),
                    "x/layers/a", made_up_krita_tiles("\x33\x33\x33\xff", 4, true),
                    "mergedimage.png", gray_png(9, 0.6), NULL),
        true, 0.6);
}

SCU_TEST(no_mode_makes_our_own_8_bit_files_differ)
{
    g_autoptr(ScuSession) session = test_session(192, 128);
    test_run(session, "{'op': 'fill.gradient', 'from': [0, 0], 'to': [192, 90], "
                      "'stops': [[0, '#ff2000'], [1, '#00c0ff']]}");
    test_run(session, "{'op': 'layer.add'}");
    test_run(session, "{'op': 'fill.gradient', 'from': [192, 0], 'to': [0, 128], "
                      "'stops': [[0, '#fff0e0'], [1, '#00104080']]}");
    const char *const *modes = scu_field_find(scu_layer_fields, "blend")->choices;
    for (int i = 0; modes[i]; i++) {
        if (i == SCU_BLEND_PASS_THROUGH)
            continue;
        test_run(session, "{'op': 'layer.set', 'blend': '%s', 'opacity': 0.83}", modes[i]);
        scu_document_unref(read_whole(made_up_file(&scu_psd_format, test_document(session), 8)));
    }
}

SCU_TEST(a_photoshop_timeline_is_noted)
{
    enum { RESOURCES_START = 30 };
    static const char resources[] = "\0\0\0\x54"
                                    "8BIM\x0f\xa0\0\0\0\0\0\x48"
                                    "maniIRFR\0\0\0\x3c"
                                    "8BIMAnDs\0\0\0\x30\0\0\0\x10"
                                    "\0\0\0\0\0\0\0\0null\0\0\0\1"
                                    "\0\0\0\0FrInVlLs\0\0\0\2"
                                    "bool\1"
                                    "bool\1"
                                    "\0\0";
    g_autoptr(GBytes) plain =
        made_up_psd((MadeUpPsd){1, 1, 8, PSD_GRAY, PSD_RAW, false, 1, (const uint8_t[]){51}});
    ScuReader rest = scu_reader_of(plain);
    GByteArray *psd = g_byte_array_append(g_byte_array_new(),
                                          scu_read_bytes(&rest, RESOURCES_START), RESOURCES_START);
    scu_read_bytes(&rest, scu_read_u32(&rest));
    g_byte_array_append(psd, (const uint8_t *)resources, sizeof resources - 1);
    g_autoptr(GBytes) file =
        g_byte_array_free_to_bytes(g_byte_array_append(psd, rest.at, rest.left));
    g_autofree char *notes = NULL;
    scu_document_unref(read_import((ScuImport){file}, &notes));
    assert_contains(notes, "timeline of 2 frames");
}

SCU_TEST(only_a_timeline_of_several_frames_is_noted)
{
    g_autofree char *path = test_sample("psd/oov-mask.psd"), *notes = NULL;
    if (!path)
        return;
    g_autoptr(GBytes) still = scu_file_read(path, NULL);
    scu_document_unref(read_import((ScuImport){still}, &notes));
    g_assert_null(strstr(notes, "timeline"));
    g_autofree char *drawpile = test_sample("ora/drawpile-timeline.ora"), *more = NULL;
    g_autoptr(GBytes) animated = scu_file_read(drawpile, NULL);
    scu_document_unref(read_import((ScuImport){animated}, &more));
    assert_contains(more, "timeline of 9 frames");
}

/* Dissolve's noise, edges mixed in linear light, text that is in no layer, the soft edges of
 * knockouts, and blend modes in a pass-through group with less than full fill. */
SCU_TEST(of_the_samples_only_those_that_differ_are_said_to)
{
    const char *const differing[] = {"blend-dissolve.psd",
                                     "layeredimage.ora",
                                     "neotooltipfix-logo.ora",
                                     "psdtools-knockout-isolated-groups.psd",
                                     "psdtools-passthrough_fill_blendmode.psd",
                                     NULL};
    const char *const folders[] = {"psd", "ora", "kra", "procreate"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(GPtrArray) paths = samples_in(folders[i]);
        for (guint j = 0; paths && j < paths->len; j++) {
            const char *name = strrchr(paths->pdata[j], '/') + 1;
            if (!g_str_has_suffix(name, folders[i]))
                continue;
            g_test_message("%s", name);
            g_autoptr(GBytes) bytes = scu_file_read(paths->pdata[j], NULL);
            g_autofree char *notes = NULL;
            scu_document_unref(read_import((ScuImport){bytes, .flat = true}, &notes));
            g_assert_cmpint(strstr(notes, DIFFERS) != NULL, ==, g_strv_contains(differing, name));
        }
    }
}

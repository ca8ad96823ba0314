/* Real programs' files, against the pictures that those programs stored in them. */
#include "document/naming.h"
#include "formats/layered/checks.h"
#include "formats/oracle.h"

typedef struct {
    ScuDocument *layers, *stored;
    char *notes;
} Sample;

static void clear_sample(Sample *sample)
{
    g_clear_pointer(&sample->layers, scu_document_unref);
    g_clear_pointer(&sample->stored, scu_document_unref);
    g_free(sample->notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, clear_sample)

static GBytes *sample_bytes(const char *name)
{
    g_autofree char *path = test_sample(name);
    return path ? scu_file_read(path, NULL) : NULL;
}

static bool open_sample(const char *name, Sample *sample)
{
    g_test_message("%s", name);
    g_autoptr(GBytes) bytes = sample_bytes(name);
    if (!bytes)
        return false;
    sample->layers = read_import((ScuImport){bytes}, &sample->notes);
    sample->stored = read_import((ScuImport){bytes, .merged = true}, NULL);
    return true;
}

static void assert_like_stored(const char *name, double tolerance)
{
    g_auto(Sample) sample = {0};
    if (!open_sample(name, &sample))
        return;
    g_assert_null(strstr(sample.notes, "Layer \""));
    /* The stored picture is one layer that is named after the file; it is no second reading. */
    layer_named(sample.stored, "File");
    g_assert_cmpfloat(likeness_of(sample.layers, sample.stored).worst, <=, tolerance);
}

SCU_TEST(composite_psds_are_recomposed_from_their_layers)
{
    g_autoptr(GBytes) list = sample_bytes("SOURCES.tsv");
    if (!list)
        return;
    g_autofree char *text = g_strndup(g_bytes_get_data(list, NULL), g_bytes_get_size(list));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int count = 0;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "psd/") && strstr(*line, "\tcomposite;")) {
            assert_like_stored(g_strdelimit(*line, "\t", '\0'), 3);
            count++;
        }
    }
    g_assert_cmpint(count, >, 50);
}

SCU_TEST(other_files_match_their_stored_pictures)
{
    static const char *const names[] = {"psd/oov-mask.psd",
                                        "psd/oov-rgb8bit_nobg_transparent_medibang.psd",
                                        "ora/drawpile-brushmodes.ora",
                                        "ora/drawpile-timeline.ora",
                                        "ora/drawpile-transparentbackground.ora",
                                        "ora/kde-src.ora",
                                        "ora/layeredimage-pdn_output.ora",
                                        "kra/kde-src.kra",
                                        "kra/libkra-example_RGBA.kra",
                                        "procreate/oose-avatar.procreate",
                                        "procreate/oose-github.procreate",
                                        "procreate/oose-junit.procreate",
                                        "procreate/parse-reference.procreate",
                                        "procreate/rgb.procreate"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_like_stored(names[i], 3);
    /* Drawpile rounds to 8 bits before it dodges. */
    assert_like_stored("ora/drawpile-layermodes.ora", 5);
}

/* Layers and stored picture would agree even if both were decoded wrongly. */
SCU_TEST(merged_psd_pictures_are_what_imagemagick_sees)
{
    static const char *const names[] = {"psd/oov-bitmap.psd",       "psd/oov-rgb8bit.psd",
                                        "psd/oov-rgb16bit.psd",     "psd/oov-grayscale16bit.psd",

                                        "psd/psdtools-2layers.psb", "psd/kde-16bit-rle.psd"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(Sample) sample = {0};
        if (!open_sample(names[i], &sample))
            return;
        g_autofree char *path = test_sample(names[i]);
        g_autofree char *merged = g_strconcat(path, "[0]", NULL);
        g_autofree char *png = test_path("merged.png");
        g_free(run_program("convert", "-quiet", merged, "-strip", png, NULL));
        g_autoptr(Bitmap) expected = bitmap_of_file(png);
        g_autoptr(Bitmap) actual = bitmap_of_document(sample.stored);
        for (int n = 0; n < actual->width * actual->height; n++) {
            for (int channel = 0; actual->pixels[n][SCU_A] == UINT16_MAX && channel < SCU_A;
                 channel++)
                g_assert_cmpint(abs(actual->pixels[n][channel] - expected->pixels[n][channel]), <=,
                                2);
        }
    }
}

SCU_TEST(dissolve_covers_as_much_as_in_photoshop)
{
    g_auto(Sample) sample = {0};
    if (!open_sample("psd/blend-dissolve.psd", &sample))
        return;
    g_autoptr(Bitmap) ours = bitmap_of_document(sample.layers);
    g_autoptr(Bitmap) theirs = bitmap_of_document(sample.stored);
    double difference = 0, area = ours->width * ours->height;
    for (int n = 0; n < area; n++)
        difference += (ours->pixels[n][SCU_A] - theirs->pixels[n][SCU_A]) / 65535.0;
    g_assert_cmpfloat(fabs(difference / area), <, 0.05);
}

SCU_TEST(what_is_lost_is_named_and_the_stored_picture_is_kept)
{
    static const char *const cases[][2] = {
        {"psd-live/effect-stroke-gradient.psd", "Layer \"Text 2\": its outline"},
        {"psd/oov-cmyk8bit.psd", "CMYK colours were converted"},
        {"kra/godot-krita1.kra", "Layer \"Vector Layer 1\": its vector shapes"},
        {"kra/fastgenericnew-logo.kra", "Layer \"图层 1\": its layer style"},
        {"kra/libkra-player.kra", "Layer \"player\": its animation"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Sample) sample = {0};
        if (!open_sample(cases[i][0], &sample))
            return;
        assert_contains(sample.notes, cases[i][1]);
        const ScuLayer *merged = layer_named(sample.layers, "Merged picture");
        g_assert_false(merged->props.visible);
        g_assert_cmpuint(sample.layers->active, !=, merged->id);

        g_autoptr(GBytes) bytes = sample_bytes(cases[i][0]);
        g_autoptr(ScuDocument) flat = read_import((ScuImport){bytes, .flat = true}, NULL);
        g_assert_cmpfloat(likeness_of(flat, sample.stored).worst, ==, 0);
        g_assert_cmpfloat(likeness_of(flat, sample.layers).worst, >, 3);
    }
}

SCU_TEST(a_blank_stand_in_is_not_taken_for_the_merged_picture)
{
    g_auto(Sample) sample = {0};
    if (!open_sample("psd/oov-psd_nocompat.psd", &sample))
        return;
    assert_contains(sample.notes, "no merged picture");
    g_assert_cmpint(scu_layer_child_count(sample.stored->root), >, 1);
}

SCU_TEST(names_come_in_any_script)
{
    static const char *const cases[][2] = {
        {"psd/psdtools-2layers.psd", "Слой"},
        {"psd/psdtools-layer-name-emoji.psd", "👽"},
        {"psd/oov-sketchbook.psd", "レイヤ1"},
        {"psd/rustpsd-green-chinese-layer-name-1x1.psd", "圆角矩形"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Sample) sample = {0};
        if (open_sample(cases[i][0], &sample))
            layer_named(sample.layers, cases[i][1]);
    }
}

SCU_TEST(a_text_layers_name_goes_with_its_words)
{
    g_auto(Sample) sample = {0};
    if (!open_sample("psd-live/text.psd", &sample))
        return;
    const ScuLayer *root = sample.layers->root;
    int outdated_count = 0;
    for (int i = 0; i < scu_layer_child_count(root); i++) {
        g_autoptr(ScuLayer) layer = scu_layer_copy(scu_layer_child(root, i));
        bool outdated;
        g_assert_true(scu_layer_name_is_outdated(layer, &outdated, NULL) && !outdated);
        scu_tile_map_replace(&layer->pixels, NULL);
        g_assert_true(scu_layer_name_is_outdated(layer, &outdated, NULL));
        outdated_count += outdated;
    }
    g_assert_cmpint(outdated_count, ==, 1);
}

/* Its layers are named after their corners, and it is stored on its side. */
SCU_TEST(a_procreate_canvas_stands_upright)
{
    g_auto(Sample) sample = {0};
    if (!open_sample("procreate/parse-reference.procreate", &sample))
        return;
    g_assert_cmpint(sample.layers->canvas.width, ==, 768);
    g_assert_nonnull(sample.layers->canvas.profile);
    ScuRect tiles = scu_tile_map_bounds(layer_named(sample.layers, "Green bottom left")->pixels);
    g_assert_cmpint(tiles.x, ==, 0);
    g_assert_cmpint(scu_rect_right(tiles), <, 768 / SCU_TILE_SIDE);
    g_assert_cmpint(tiles.y, >, 0);
    g_assert_cmpint(scu_rect_bottom(tiles), ==, 512 / SCU_TILE_SIDE);
}

SCU_TEST(every_psd_opens_and_survives_our_own_files)
{
    g_autoptr(GPtrArray) paths = samples_in("psd");
    for (guint i = 0; paths && i < paths->len; i++) {
        g_test_message("%s", (const char *)paths->pdata[i]);
        g_autoptr(ScuDocument) document = document_of_file(paths->pdata[i]);
        if (scu_rect_area(scu_document_rect(document)) > 100000 && !g_test_slow())
            continue;
        const ScuFormat *format = i % 2 ? &scu_psd_format : &scu_openraster_format;
        g_autoptr(GBytes) file = made_up_file(format, document, 16);
        g_autoptr(ScuDocument) again = read_import((ScuImport){file}, NULL);
        g_assert_cmpfloat(likeness_of(again, document).worst, <, 0.1);
    }
}

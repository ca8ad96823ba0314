/* Our PSD and OpenRaster files, read back by us. others.c has them read by other programs. */
#include "base/parallel.h"
#include "exchange/table.h"
#include "formats/layered/background.h"
#include "formats/layered/checks.h"
#include "formats/oracle.h"
#include "formats/profile.h"
#include "io/zip-file.h"
#include "tile/placement.h"

static const ScuFormat *const writers[] = {&scu_psd_format, &scu_psb_format,
                                           &scu_openraster_format};

#define FOR_EACH_WRITER(format)                                                                    \
    for (const ScuFormat *const *each = writers, *(format);                                        \
         each < writers + G_N_ELEMENTS(writers) && ((format) = *each); each++)

static ScuDocument *one_layer(int width, int height, ScuTileMap *taken)
{
    ScuDocument *document = scu_document_new(width, height, NULL);
    g_assert_true(scu_document_settle(document, NULL));
    scu_document_edit_layer(document, document->active)->pixels = taken;
    return document;
}

static char *notes_of_writing(const ScuFormat *format, const ScuDocument *document, GBytes **file)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    g_assert_true(
        format->write(&(ScuExport){document, {.depth = 8}, .notes = notes}, output, NULL));
    *file = scu_output_take_bytes(output);
    return g_strjoinv("\n", (char **)notes->pdata);
}

static void assert_round_trips(void)
{
    g_autoptr(ScuDocument) document = made_up_painting(150, 70);
    document->canvas.profile = g_bytes_ref(scu_profile_named(SCU_PROFILE_DISPLAY_P3));
    FOR_EACH_WRITER(format)
    {
        for (int depth = 8; depth <= 16; depth += 8) {
            g_autoptr(GBytes) file = made_up_file(format, document, depth);
            g_autoptr(ScuDocument) again = read_whole(g_bytes_ref(file));
            assert_same_layers(again->root, document->root, depth == 8 ? 129 : 1);
            g_assert_cmpfloat(fabs(again->canvas.dpi - 300), <, 1e-9);
            g_assert_true(scu_profile_equal(again->canvas.profile, document->canvas.profile));
            g_autoptr(ScuDocument) merged = read_import((ScuImport){file, .merged = true}, NULL);
            g_assert_cmpfloat(likeness_of(merged, document).worst, <, depth == 8 ? 1.5 : 0.02);
        }
    }
}

SCU_TEST(every_property_and_pixel_comes_back)
{
    assert_round_trips();
}

SCU_TEST(and_does_so_under_a_decimal_comma)
{
    with_decimal_comma(assert_round_trips);
}

SCU_TEST(every_blend_mode_comes_back)
{
    g_autoptr(ScuDocument) document = scu_document_new(1, 1, NULL);
    for (ScuBlend blend = 0; blend <= SCU_BLEND_PASS_THROUGH; blend++) {
        ScuLayer *group = scu_layer_new(SCU_LAYER_GROUP, scu_blend_names[blend]);
        group->props.blend = blend;
        scu_layer_insert_child(document->root, -1, group);
    }
    g_assert_true(scu_document_settle(document, NULL));
    FOR_EACH_WRITER(format)
    {
        g_autoptr(ScuDocument) again = read_whole(made_up_file(format, document, 8));
        assert_same_layers(again->root, document->root, 0);
    }
}

SCU_TEST(eight_bit_pixels_survive_ten_trips_exactly)
{
    g_autofree char *path = test_path("noise.png");
    write_noise(path, "", 131, 67, true);
    g_autoptr(Bitmap) original = bitmap_of_file(path);
    FOR_EACH_WRITER(format)
    {
        g_autoptr(ScuDocument) document = document_of_file(path);
        for (int trip = 0; trip < 10; trip++) {
            g_autoptr(ScuDocument) before = document;
            document = read_whole(made_up_file(format, before, 8));
        }
        g_autofree char *last = test_path("last.png");
        export_document(document, last, scu_default_export_options);
        g_autoptr(Bitmap) result = bitmap_of_file(last);
        g_assert_cmpfloat(bitmap_difference(result, original), ==, 0);
    }
}

SCU_TEST(half_transparent_white_stays_white)
{
    g_autoptr(ScuDocument) document = one_layer(9, 9, NULL);
    document->canvas.background = (ScuColor){1, 1, 1, 0.5};
    FOR_EACH_WRITER(format)
    {
        g_autoptr(GBytes) file = made_up_file(format, document, 8);
        for (int merged = 0; merged < 2; merged++) {
            g_autoptr(ScuDocument) again = read_import((ScuImport){file, .merged = merged}, NULL);
            assert_color_near(color_at(again, 8, 8), 1, 1, 1, 128 / 255.0, 1e-4);
        }
    }
}

SCU_TEST(the_background_colour_comes_back_as_such)
{
    static const ScuColor colors[] = {{1, 1, 1, 1}, {0.2, 0.4, 251 / 255.0, 1}, {0.2, 0.4, 1, 0.6}};
    g_autoptr(ScuDocument) document =
        one_layer(140, 70, picture_dense((ScuRect){0, 0, 70, 9}, 1, false));
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(colors); i++) {
        ScuColor color = document->canvas.background = colors[i / 2];
        FOR_EACH_WRITER(format)
        {
            g_autoptr(ScuDocument) again =
                read_whole(made_up_file(format, document, i % 2 ? 16 : 8));
            assert_same_layers(again->root, document->root, 129);
            assert_color_near(again->canvas.background, color.r, color.g, color.b, color.a, 1e-9);
        }
    }
}

SCU_TEST(nothing_is_clipped_to_the_exported_background)
{
    g_autoptr(ScuDocument) document =
        one_layer(70, 9, picture_dense((ScuRect){0, 0, 70, 9}, 1, false));
    document->canvas.background = (ScuColor){0.2, 0.4, 0.6, 0.6};
    scu_document_edit_layer(document, document->active)->props.clip = true;
    FOR_EACH_WRITER(format)
    {
        g_autoptr(ScuDocument) again = read_whole(made_up_file(format, document, 16));
        g_assert_cmpint(scu_layer_child_count(again->root), ==, 1);
        g_assert_cmpfloat(likeness_of(again, document).worst, <, 0.05);
    }
}

/* A white layer named Background, under an empty one. */
static ScuSession *with_background_layer(void)
{
    ScuSession *session = test_session(140, 70);
    test_run(session, "{'op':'background','color':[0,0,0,0]}");
    test_run(session, "{'op':'layer.set','name':'Background'}");
    test_run(session, "{'op':'layer.fill','color':'#ffffff'}");
    test_run(session, "{'op':'layer.add'}");
    return session;
}

SCU_TEST(a_painters_own_background_layer_stays_a_layer)
{
    g_autoptr(ScuSession) session = with_background_layer();
    FOR_EACH_WRITER(format)
    {
        g_autoptr(ScuDocument) again = read_whole(made_up_file(format, test_document(session), 8));
        assert_same_layers(again->root, test_document(session)->root, 0);
        g_assert_cmpfloat(again->canvas.background.a, ==, 0);
    }
}

SCU_TEST(so_does_an_exported_background_that_was_changed_elsewhere)
{
    static const char *const changes[] = {
        NULL,
        "{'op':'fill.lasso','layer':'Background','color':'#fefefe','points':[[9,9],[20,9],[9,20]]}",
        "{'op':'fill.lasso','layer':'Background','color':[0,0,0],'points':[[0,65],[9,65],[0,69]]}",
        "{'op':'canvas.extend','right':2}",
        "{'op':'layer.clear','layer':'Background'}",
        "{'op':'layer.set','layer':'Background','opacity':0.5}",
        "{'op':'layer.set','layer':'Background','visible':false}",
        "{'op':'layer.set','layer':'Background','name':'Sky'}",
        "{'op':'layer.set','layer':'Background','blending':{'channels':'r'}}",
        "{'op':'mask.add','layer':'Background'}",
        "{'op':'layer.set','clip':true}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(ScuSession) session = with_background_layer();
        if (changes[i])
            test_run(session, "%s", changes[i]);
        g_autoptr(ScuDocument) read = scu_document_copy(test_document(session));
        g_assert_true(scu_restore_background(read, NULL));
        g_assert_cmpint(scu_layer_child_count(read->root), ==, changes[i] ? 2 : 1);
        g_assert_cmpfloat(read->canvas.background.a, ==, changes[i] ? 0 : 1);
    }
}

SCU_TEST(a_psd_is_the_same_on_any_number_of_threads_and_lanes)
{
    g_autoptr(ScuDocument) document =
        one_layer(2100, 200, picture_dense((ScuRect){0, 0, 2100, 200}, 1, true));
    for (int depth = 8; depth <= 16; depth += 8) {
        g_autoptr(GBytes) first = NULL;
        SCU_FOR_EACH_TIER(tier) {
            scu_set_thread_count(1 + 2 * (int)tier);
            g_autoptr(GBytes) file = made_up_file(&scu_psd_format, document, depth);
            first = first ? first : g_bytes_ref(file);
            g_autoptr(ScuDocument) again = read_whole(g_bytes_ref(file));
            assert_same_layers(again->root, document->root, depth == 8 ? 65 : 1);
            g_autoptr(ScuDocument) before = read_whole(g_bytes_ref(first));
            assert_same_layers(again->root, before->root, 0);
        }
    }
    scu_set_thread_count(0);
}

SCU_TEST(a_wide_painting_becomes_a_psb)
{
    g_autoptr(ScuDocument) document =
        one_layer(30001, 2, picture_dense((ScuRect){29990, 0, 11, 2}, 1, true));
    g_autoptr(GBytes) file = NULL;
    g_autofree char *notes = notes_of_writing(&scu_psd_format, document, &file);
    assert_contains(notes, ".psb");
    g_assert_true(scu_psb_format.recognize(file));
    g_autoptr(ScuDocument) again = read_whole(g_steal_pointer(&file));
    assert_same_layers(again->root, document->root, 65);
}

/* Over 2 GiB, in layers so large that each channel takes a pass of its own. */
SCU_TEST(a_heavy_painting_becomes_a_psb)
{
    if (!g_test_slow()) {
        g_test_skip("It writes 5 GB; run with -m slow");
        return;
    }
    g_autoptr(ScuTile) noise = picture_noise_tile(1);
    ScuTileMap *tiles = NULL;
    for (int i = 0; i < 300 * 300; i++)
        scu_tile_map_set(&tiles, (ScuTilePos){i % 300, i / 300}, scu_tile_ref(noise));
    g_autoptr(ScuDocument) document = one_layer(300 * SCU_TILE_SIDE, 300 * SCU_TILE_SIDE, tiles);
    g_autofree char *path = test_path("heavy.psd");
    export_document(document, path, scu_default_export_options);
    g_autoptr(GBytes) file = scu_file_read(path, NULL);
    g_assert_true(scu_psb_format.recognize(file));
    g_autoptr(ScuDocument) again = read_whole(g_steal_pointer(&file));
    assert_same_layers(again->root, document->root, 129);
}

SCU_TEST(a_speck_far_away_is_left_out_and_named)
{
    ScuTileMap *tiles = picture_dense((ScuRect){0, 0, 9, 9}, 1, true);
    scu_tile_map_set(&tiles, (ScuTilePos){10000, 0}, picture_noise_tile(1));
    g_autoptr(ScuDocument) document = one_layer(9, 9, tiles);
    FOR_EACH_WRITER(format)
    {
        g_autoptr(GBytes) file = NULL;
        g_autofree char *notes = notes_of_writing(format, document, &file);
        assert_contains(notes, "Layer \"Layer 1\": paint over");
        g_autoptr(ScuDocument) again = read_whole(g_steal_pointer(&file));
        g_assert_cmpfloat(likeness_of(again, document).worst, <=, 0.51);
    }
}

SCU_TEST(a_cancelled_export_leaves_no_file)
{
    g_autoptr(ScuDocument) document = made_up_painting(20, 12);
    g_autoptr(ScuProgress) progress = scu_progress_new();
    scu_progress_cancel(progress);
    FOR_EACH_WRITER(format)
    {
        g_autofree char *name = g_strconcat("file.", format->info.extensions[0], NULL);
        g_autofree char *path = test_path(name);
        g_autoptr(GError) error = NULL;
        scu_format_write(path, &(ScuExport){document, {.depth = 8}, .progress = progress}, &error);
        g_assert_error(error, SCU_ERROR, SCU_ERROR_CANCELLED);
        g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    }
}

SCU_TEST(openraster_follows_its_specification)
{
    g_autoptr(ScuDocument) document = made_up_painting(300, 30);
    scu_layer_rename(scu_document_edit_layer(document, document->active), "a\tb\n'\"</layer>&\1");
    g_autoptr(GBytes) file = made_up_file(&scu_openraster_format, document, 8);
    ScuReader start = scu_reader_of(file);
    scu_read_bytes(&start, 30);
    g_assert_true(scu_read_tag(&start, "mimetypeimage/openraster"));

    g_autoptr(ScuZip) zip = scu_zip_open(file, NULL);
    g_autoptr(GBytes) thumbnail = scu_zip_read(zip, "Thumbnails/thumbnail.png", SIZE_MAX, NULL);
    g_autoptr(ScuImage) small = scu_image_decode(thumbnail, NULL, NULL);
    g_assert_cmpint(small->rect.width, ==, 256);

    g_autoptr(GBytes) stack = scu_zip_read(zip, "stack.xml", SIZE_MAX, NULL);
    g_autofree char *path = test_path("stack.xml");
    g_assert_true(
        scu_file_write(path, g_bytes_get_data(stack, NULL), g_bytes_get_size(stack), NULL));
    g_autofree char *name =
        run_program("xmllint", "--xpath", "string(/image/stack/layer[1]/@name)", path, NULL);
    g_assert_cmpstr(g_strchomp(name), ==, "a\tb\n'\"</layer>&\xef\xbf\xbd");
}

/* As a program that knows none of our own attributes would read it. */
SCU_TEST(openraster_shows_the_same_without_our_attributes)
{
    g_autoptr(ScuDocument) document = made_up_painting(90, 40);
    /* We could not read back how a group's mask is shown to others. */
    scu_document_edit_layer(document, layer_named(document, "Figure")->id)->props.has_mask = false;
    g_autoptr(GBytes) file = made_up_file(&scu_openraster_format, document, 16);
    g_autoptr(ScuZip) zip = scu_zip_open(file, NULL);
    g_autoptr(ScuZipWriter) plain = scu_zip_writer_new();
    for (const char *const *name = scu_zip_names(zip); *name; name++) {
        g_autoptr(GBytes) contents = scu_zip_read(zip, *name, SIZE_MAX, NULL);
        GString *text =
            g_string_new_len(g_bytes_get_data(contents, NULL), (gssize)g_bytes_get_size(contents));
        if (g_str_equal(*name, "stack.xml"))
            g_assert_cmpuint(g_string_replace(text, " scumble:", " unknown:", 0), >, 0);
        g_autoptr(GBytes) changed = g_string_free_to_bytes(text);
        scu_zip_writer_add(plain, *name, changed, false);
    }
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    g_assert_true(scu_zip_writer_finish(plain, output, NULL));
    g_autoptr(ScuDocument) again = read_whole(scu_output_take_bytes(output));
    g_assert_cmpfloat(likeness_of(again, document).worst, <, 0.1);
}

/* Only a file with many large layers is composed as it is read. */
SCU_TEST(a_large_file_read_for_its_picture_is_the_same_picture)
{
    g_autoptr(ScuDocument) document = made_up_painting(90, 40);
    g_autoptr(ScuTile) wash =
        scu_tile_new_uniform(scu_pixel_from_color((ScuColor){1, 0.6, 0.2, 0.2}));
    for (int i = 0; i < 5; i++) {
        ScuLayer *wide = scu_layer_new(SCU_LAYER_PAINT, "Wide");
        wide->props.blend = SCU_BLEND_MULTIPLY;
        scu_tile_map_set(&wide->pixels, (ScuTilePos){0, 0}, scu_tile_ref(wash));
        scu_tile_map_set(&wide->pixels, (ScuTilePos){63, 63}, scu_tile_ref(wash));
        scu_document_insert(document, (ScuPlace){SCU_ROOT_ID, 2 * i}, wide);
    }
    g_autoptr(GBytes) file = made_up_file(&scu_psd_format, document, 8);
    g_autoptr(ScuDocument) whole = read_whole(g_bytes_ref(file));
    g_autoptr(ScuDocument) flat = read_import((ScuImport){file, .flat = true}, NULL);
    g_assert_cmpint(scu_layer_child_count(flat->root), ==, 1);
    g_assert_cmpfloat(likeness_of(flat, whole).worst, <, 0.01);
}

/* Two grainy layers, whose edges cut through tiles, around a small one. */
static ScuDocument *grainy_painting(int width)
{
    ScuDocument *document = scu_document_new(width, 1000, NULL);
    const ScuRect rects[] = {{0, 0, 1050, 1000}, {70, 70, 90, 90}, {5, 7, 1045, 985}};
    for (size_t i = 0; i < G_N_ELEMENTS(rects); i++) {
        ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, "Grain");
        layer->pixels = picture_dense(rects[i], (uint32_t)i, i == 0);
        scu_document_add(document, layer);
    }
    g_assert_true(scu_document_settle(document, NULL));
    return document;
}

/* A layer that reaches beyond the canvas is always packed, and so serves for comparison. */
SCU_TEST(layers_that_are_stored_raw_are_the_same_as_packed_ones)
{
    g_autoptr(ScuDocument) document = grainy_painting(1050);
    g_autoptr(ScuDocument) narrower = grainy_painting(1049);
    g_autofree char *path = test_path("raw.psd");
    for (int depth = 8; depth <= 16; depth += 8) {
        g_autoptr(GBytes) raw = made_up_file(&scu_psd_format, document, depth);
        g_autoptr(GBytes) packed = made_up_file(&scu_psd_format, narrower, depth);
        /* Less two bytes a row, and a byte in 128. */
        g_assert_cmpuint(g_bytes_get_size(raw) + 50000, <, g_bytes_get_size(packed));
        g_autoptr(ScuDocument) from_raw = read_whole(g_bytes_ref(raw));
        g_autoptr(ScuDocument) from_packed = read_whole(g_bytes_ref(packed));
        assert_same_layers(from_raw->root, from_packed->root, 0);
        g_autoptr(ScuDocument) merged = read_import((ScuImport){raw, .merged = true}, NULL);
        g_assert_cmpfloat(likeness_of(merged, document).worst, <, 1.5);

        export_document(document, path, (ScuExportOptions){.depth = depth});
        g_autoptr(GBytes) on_disk = scu_file_read(path, NULL);
        g_assert_true(g_bytes_equal(on_disk, raw));
    }
}

SCU_TEST(a_comic_book_archive_is_left_to_the_command_for_books)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_format_of_path("issue.CBZ", &error));
    assert_contains(error->message, "export.book");
}

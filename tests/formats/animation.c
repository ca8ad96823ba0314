#include "document/painting.h"
#include "formats/oracle.h"

enum { SIDE = 33 };

static const ScuColor frame_colors[] = {{1, 0, 0, 1}, {0, 0.6, 0, 1}, {0.2, 0.2, 1, 1}};

/* Three frames, each with a bar in its own colour and place; the second is held. */
static ScuSession *animation(double frame_rate, ScuPlayback playback)
{
    ScuSession *session = test_session(SIDE, SIDE);
    for (int i = 0; i < 3; i++) {
        if (i > 0)
            test_run(session, "{'op': 'layer.add', 'name': 'Page (%d) 頁'}", i + 1);
        test_run(session, "{'op': 'select.rect', 'rect': [%d, 0, 11, %d]}", i * 11, SIDE);
        test_run(session, "{'op': 'layer.fill', 'color': [%g, %g, %g, 1]}", frame_colors[i].r,
                 frame_colors[i].g, frame_colors[i].b);
        test_run(session, "{'op': 'layer.set', 'hold': %d}", i == 1 ? 2 : 0);
    }
    ScuDocument *draft = scu_document_copy(test_document(session));
    draft->canvas.animation.frame_rate = frame_rate;
    draft->canvas.animation.playback = playback;
    scu_painting_commit(scu_session_painting(session), draft, "animate");
    return session;
}

/* `order` has a digit for each frame that the film should have. */
static void assert_film(const Bitmap *film, const char *order, bool on_white, double tolerance)
{
    int height = film->height / (int)strlen(order);
    g_assert_cmpint(height, ==, film->width);
    for (int i = 0; order[i]; i++) {
        for (int bar = 0; bar < 3; bar++) {
            ScuColor seen = bitmap_color(film, bar * 11 + 5, i * height + 16);
            ScuColor color = frame_colors[bar];
            if (bar == order[i] - '0')
                assert_color_near(seen, color.r, color.g, color.b, 1, tolerance);
            else if (on_white)
                assert_color_near(seen, 1, 1, 1, 1, tolerance);
            else
                g_assert_cmpfloat(seen.a, ==, 0);
        }
    }
}

SCU_TEST(other_programs_play_the_same_frames)
{
    g_autoptr(ScuSession) session = animation(10, SCU_PLAYBACK_PING_PONG);
    const char *const extensions[] = {"gif", "apng", "webp", "mp4"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = path_with_extension("film", extensions[i]);
        test_run(session, "{'op': 'export.animation', 'path': '%s'}", path);
        g_autoptr(OracleImage) webp =
            g_str_has_suffix(path, "webp") ? oracle_open(path, "[n=-1]") : NULL;
        g_autoptr(Bitmap) film = webp ? bitmap_of_vips(webp) : bitmap_of_film(path);
        bool is_video = g_str_has_suffix(path, "mp4");
        assert_film(film, is_video ? "01112111" : "0121", is_video, is_video ? 0.04 : 0.002);
    }
}

SCU_TEST(an_animation_comes_back_as_frames_at_its_pace)
{
    const double rates[] = {12, 24, 12.5, 1};
    g_auto(GStrv) extensions = extensions_with(SCU_FORMAT_ANIMATION | SCU_FORMAT_READS);
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        ScuPlayback playback = i % 2 ? SCU_PLAYBACK_ONCE : SCU_PLAYBACK_LOOP;
        g_autoptr(ScuSession) session = animation(rates[i], playback);
        for (char **extension = extensions; *extension; extension++) {
            g_autofree char *path = path_with_extension("film", *extension);
            test_run(session, "{'op': 'export.animation', 'path': '%s'}", path);
            g_autoptr(ScuDocument) document = document_of_file(path);
            g_assert_true(document->canvas.animation.enabled);
            g_assert_cmpint(document->canvas.animation.playback, ==, playback);
            g_assert_cmpfloat_with_epsilon(document->canvas.animation.frame_rate, rates[i], 1e-9);
            g_assert_cmpint(scu_layer_child_count(document->root), ==, 3);
            for (int frame = 0; frame < 3; frame++) {
                const ScuLayer *layer = scu_layer_child(document->root, frame);
                g_assert_cmpint(layer->props.hold, ==, frame == 1 ? 2 : 0);
                document->active = layer->id;
                g_autoptr(Bitmap) shown = bitmap_of_document(document);
                assert_film(shown, (char[]){(char)('0' + frame), '\0'}, false, 0.002);
            }
        }
    }
}

SCU_TEST(an_import_takes_the_first_frame_or_all_of_them)
{
    g_autoptr(ScuSession) source = animation(12, SCU_PLAYBACK_LOOP);
    g_autofree char *path = test_path("film.gif");
    test_run(source, "{'op': 'export.animation', 'path': '%s'}", path);
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    test_run(session, "{'op': 'layer.import', 'path': '%s'}", path);
    g_autoptr(Bitmap) first = bitmap_of_document(test_document(session));
    assert_film(first, "0", false, 0.002);
    test_run(session, "{'op': 'layer.import', 'path': '%s', 'layers': true}", path);
    g_assert_cmpint(scu_layer_child_count(test_document(session)->root), ==, 5);
    assert_color_near(test_pixel(session, "layer", 30, 0), 0.2, 0.2, 1, 1, 0.002);
}

SCU_TEST(numbered_frames_repeat_what_is_held)
{
    g_autoptr(ScuSession) session = animation(12, SCU_PLAYBACK_LOOP);
    g_autofree char *path = test_path("walk %d.png");
    test_run(session, "{'op': 'export.animation', 'path': '%s'}", path);
    const char order[] = "01112";
    g_assert_cmpint(count_files(), ==, strlen(order));
    for (int i = 0; order[i]; i++) {
        g_autofree char *name = g_strdup_printf("walk %%d-%04d.png", i + 1);
        g_autofree char *file = test_path(name);
        g_autoptr(Bitmap) frame = bitmap_of_file(file);
        assert_film(frame, (char[]){order[i], '\0'}, false, 0.002);
    }
}

SCU_TEST(a_video_has_its_rate_and_any_name)
{
    g_autoptr(ScuSession) session = animation(12.5, SCU_PLAYBACK_LOOP);
    g_autofree char *folder = test_path("-a b:%d"), *path = test_path("-a b:%d/-i x.mp4");
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    test_run(session, "{'op': 'export.animation', 'path': '%s'}", path);
    g_autofree char *facts =
        run_program("ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
                    "stream=codec_name,width,pix_fmt,r_frame_rate,nb_frames", path, NULL);
    g_assert_cmpstr(facts, ==, "h264,34,yuv420p,25/2,5\n");
}

static void assert_video(const char *path, const char *codec)
{
    g_autofree char *facts = run_program(
        "ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
        "stream=codec_name,color_range,color_space,color_transfer,color_primaries", path, NULL);
    g_autofree char *expected = g_strconcat(codec, ",tv,bt709,iec61966-2-1,bt709\n", NULL);
    g_assert_cmpstr(facts, ==, expected);
    g_autoptr(Bitmap) film = bitmap_of_film(path);
    assert_color_near(bitmap_color(film, 30, 30), 0.8, 0.4, 0.2, 1, 0.015);
}

SCU_TEST(a_video_is_tagged_as_srgb_whichever_encoder_there_is)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    g_autofree char *path = test_path("film.mp4"), *wrapper = test_path("ffmpeg");
    test_run(session, "{'op': 'layer.fill', 'color': [0.8, 0.4, 0.2]}");
    test_run(session, "{'op': 'export', 'path': '%s'}", path);
    assert_video(path, "h264");

    g_autofree char *usual = g_strdup(g_getenv("PATH")), *folder = test_path(".");
    g_autofree char *script = g_strdup_printf(
        "#!/bin/sh\nPATH='%s'\ncase \"$*\" in *-encoders) ffmpeg \"$@\" | grep -v 264;;\n"
        "*) exec ffmpeg \"$@\";; esac\n",
        usual);
    g_assert_true(
        g_file_set_contents_full(wrapper, script, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
    g_setenv("PATH", folder, true);
    test_run(session, "{'op': 'export', 'path': '%s'}", path);
    g_setenv("PATH", usual, true);
    assert_video(path, "mpeg4");
}

SCU_TEST(a_missing_or_failing_ffmpeg_is_named_and_leaves_nothing)
{
    g_autoptr(ScuSession) session = test_session(600, 600);
    g_autofree char *folder = test_path("."), *path = test_path("film.mp4");
    g_autofree char *usual = g_strdup(g_getenv("PATH")), *impostor = test_path("ffmpeg");
    g_setenv("PATH", folder, true);
    test_refused(session, "needs the ffmpeg program", "{'op': 'export', 'path': '%s'}", path);
    g_assert_true(g_file_set_contents_full(impostor, "#!/bin/sh\necho No encoder >&2\nexit 1\n", -1,
                                           G_FILE_SET_CONTENTS_NONE, 0700, NULL));
    test_refused(session, "No encoder", "{'op': 'export', 'path': '%s'}", path);
    g_setenv("PATH", usual, true);
    g_assert_cmpint(count_files(), ==, 1);
}

SCU_TEST(a_pdf_has_a_page_for_each_layer)
{
    g_autoptr(ScuSession) session = animation(12, SCU_PLAYBACK_LOOP);
    g_autofree char *path = test_path("book.pdf"), *page = test_path("one.pdf");
    test_run(session, "{'op': 'export', 'path': '%s', 'pages': 'layers'}", path);
    g_free(run_program("qpdf", "--check", path, NULL));
    g_autofree char *facts = run_program("qpdf", "--json", "--json-key=pages", path, NULL);
    g_assert_nonnull(strstr(facts, "Page (3) 頁"));
    g_assert_null(strstr(facts, "\"pageposfrom1\": 4"));
    for (int i = 0; i < 3; i++) {
        const char number[] = {(char)('1' + i), '\0'};
        g_free(run_program("qpdf", "--empty", "--pages", path, number, "--", page, NULL));
        g_autoptr(Bitmap) shown = bitmap_of_file(page);
        assert_film(shown, (char[]){(char)('0' + i), '\0'}, false, 0.005);
    }
}

SCU_TEST(a_pdf_holds_every_pixel_at_its_printed_size)
{
    g_autoptr(ScuDocument) document = soft_document(300, 150, true);
    g_autofree char *path = test_path("print.pdf"), *stem = test_path("image");
    g_autofree char *extracted = test_path("image-000.png");
    g_autoptr(Bitmap) expected = bitmap_of_document(document);
    document->canvas.dpi = 150;
    for (int depth = 8; depth <= 16; depth += 8) {
        export_document(document, path, (ScuExportOptions){depth});
        g_autofree char *facts = run_program("pdfinfo", path, NULL);
        g_assert_nonnull(strstr(facts, "144 x 72 pts"));
        g_free(run_program("pdfimages", "-png", path, stem, NULL));
        g_autoptr(Bitmap) actual = bitmap_of_file(extracted);
        g_assert_cmpfloat(bitmap_difference(actual, expected), <=, depth == 8 ? 0.51 : 2);
    }
}

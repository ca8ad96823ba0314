#include "base/parallel.h"
#include "edit/text.h"
#include "formats/oracle.h"
#include "text/kit.h"

static void assert_runs(ScuSession *session, const char *expected)
{
    g_autoptr(json_object) text = described_text(session);
    g_autofree char *runs =
        g_strdelimit(g_strdup(scu_json_text(scu_member(text, "runs"))), "\"", '\'');
    g_assert_cmpstr(runs, ==, expected);
}

SCU_TEST(a_changed_text_is_the_text_that_would_have_been_made)
{
    g_autoptr(ScuSession) changed = session_with_text("'text':'Helo','italic':true");
    g_autofree char *before = test_hash(changed);
    test_run(changed, "{'op':'text.set','text':'Hello there','size':70,'color':'#336699','x':40,"
                      "'width':200,'align':'right'}");
    g_autoptr(ScuSession) made = session_with_text(
        "'text':'Hello there','italic':true,'size':70,'color':'#336699','x':40,'width':200,"
        "'align':'right'");
    g_autofree char *ours = test_hash(changed), *theirs = test_hash(made);
    g_assert_cmpstr(ours, ==, theirs);
    g_assert_cmpstr(active_layer(changed)->props.name, ==, "Hello there");
    test_run(changed, "{'op':'undo'}");
    g_autofree char *undone = test_hash(changed);
    g_assert_cmpstr(undone, ==, before);

    test_run(changed, "{'op':'layer.set','name':'Hel'}");
    test_run(changed, "{'op':'text.set','text':'Bye'}");
    g_assert_cmpstr(active_layer(changed)->props.name, ==, "Hel");
}

SCU_TEST(words_that_stay_keep_their_styles)
{
    g_autoptr(ScuSession) session = session_with_text("'text':'a 😀 bg dog'");
    test_run(session, "{'op':'text.set','range':[4,6],'bold':true}");
    test_run(session, "{'op':'text.set','text':'a 😀 big dog'}");
    assert_runs(session, "[{'start':4,'end':7,'bold':true}]");
    test_run(session, "{'op':'text.set','text':'oh, a 😀 big dog','size':20}");
    assert_runs(session, "[{'start':8,'end':11,'bold':true}]");
    test_run(session, "{'op':'text.set','bold':false}");
    assert_runs(session, "[]");
}

SCU_TEST(several_typos_are_mended_at_once_without_losing_the_styles_between)
{
    /* The old words with a bold run, the new ones, and where the run is then. */
    static const struct {
        const char *old;
        ScuTextRange before;
        const char *new;
        ScuTextRange after;
    } cases[] = {
        {"Teh quick fox jumsp", {4, 9}, "The quick fox jumps", {4, 9}},
        {"a brwn fx ran", {7, 9}, "One brown fox runs", {10, 13}},
        {"the cat and the dog sat", {16, 19}, "so the dog and the cat and the dog sit", {31, 34}},
        {"No, never.", {4, 9}, "Oh no! never?", {7, 12}},
        {"夜の市場へ行く", {2, 4}, "あの朝の市場に来る", {4, 6}},
        {"one two three", {4, 7}, "Something else", {0, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScuSession) session = session_with_text("'text':''");
        test_run(session, "{'op':'text.set','text':'%s','range':[%d,%d],'bold':true}", cases[i].old,
                 cases[i].before.start, cases[i].before.end);
        test_run(session, "{'op':'text.set','text':'%s'}", cases[i].new);
        const ScuText *text = scu_layer_text(active_layer(session));
        for (int at = 0; at < scu_text_length(text); at++)
            g_assert_cmpint(scu_text_style(text, scu_text_at(text, at)->style)->bold, ==,
                            at >= cases[i].after.start && at < cases[i].after.end);
    }
}

SCU_TEST(a_copy_that_is_retyped_is_named_after_its_new_words)
{
    g_autoptr(ScuSession) session = session_with_text("'text':'Secret'");
    test_run(session, "{'op':'layer.duplicate'}");
    test_run(session, "{'op':'layer.duplicate'}");
    test_run(session, "{'op':'text.set','size':20}");
    g_assert_cmpstr(active_layer(session)->props.name, ==, "Secret copy copy");
    test_run(session, "{'op':'text.set','text':'Public'}");
    g_assert_cmpstr(active_layer(session)->props.name, ==, "Public");
}

SCU_TEST(what_cannot_be_set_is_refused)
{
    static const char *const cases[][2] = {
        {"'runs':[{'start':0,'end':9}]", "Run 1: Characters 0 to 9 are not within"},
        {"'runs':[{'start':1,'end':3},{'start':2,'end':3}]", "Run 2: It starts before"},
        {"'runs':[{'start':0,'end':1,'width':9}]", "width"},
        {"'runs':[7]", "Run 1"},
        {"'range':[3,1],'bold':true", "not within"},
        {"'matrix':[1,2,2,4]", "flatten"},
        {"'size':10000,'text':'WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW'", "pixels long"},
        {"'layer':3", "not a layer of text"},
    };
    g_autoptr(ScuSession) session = session_with_text("'text':'abc'");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        test_refused(session, cases[i][1], "{'op':'text.set',%s}", cases[i][0]);
    g_autofree char *many = g_strnfill(SCU_MAX_CHARACTERS + 1, 'i');
    test_refused(session, "at most 10000", "{'op':'text.set','text':'%s'}", many);
    test_run(session, "{'op':'layer.set','locked':true}");
    test_refused(session, "locked", "{'op':'text.set','text':'b'}");
}

/* The mean difference from what ImageMagick draws with FreeType, in 8-bit steps. */
static double difference_from_freetype(ScuSession *session, const char *drawing)
{
    g_autofree char *path = test_path("theirs.png"), *target = g_strconcat("PNG32:", path, NULL);
    const char *font = DEJAVU_FOLDER "DejaVuSans.ttf";
    g_free(run_program("convert", "-size", "2400x1600", "xc:white", "-font", font, "-pointsize",
                       "800", "-draw", drawing, "-scale", "25%", "-strip", target, NULL));
    test_run(session, "{'op':'background','color':'#ffffff'}");
    g_autoptr(Bitmap) ours = bitmap_of_document(test_document(session));
    g_autoptr(Bitmap) theirs = bitmap_of_file(path);
    return bitmap_mean_difference(ours, theirs);
}

SCU_TEST(small_text_is_sharp_after_turning_and_enlarging)
{
    static const char *const changes[] = {
        "{'op':'transform.by','pivot':[100,200],'scale':[20,20],'rotate':15}",
        "{'op':'layer.rasterize'}"};
    double differences[2];
    for (int as_paint = 0; as_paint < 2; as_paint++) {
        g_autoptr(ScuSession) session =
            session_with_text("'text':'R','size':10,'anchor':'baseline','x':100,'y':200");
        for (int i = as_paint; i >= 0; i--)
            test_run(session, "%s", changes[i]);
        differences[as_paint] =
            difference_from_freetype(session, "translate 400,800 rotate 15 text 0,0 'R'");
    }
    g_assert_cmpfloat(differences[0], <, 0.2);
    g_assert_cmpfloat(differences[1], >, 10 * differences[0]);
}

SCU_TEST(the_description_follows_every_change_of_the_plane)
{
    static const char *const changes[] = {
        "{'op':'transform.by','move':[-130,50]}",
        "{'op':'transform.by','scale':[-1.5,0.8],'rotate':30}",
        "{'op':'canvas.rotate','angle':90}",
        "{'op':'canvas.flip','axis':'horizontal'}",
        "{'op':'canvas.resample','width':900,'height':500}",
        "{'op':'canvas.crop','rect':[10,10,500,300]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        const char *text = "'text':'Two pears, one leaf','width':250,'x':100,'leading':60";
        g_autoptr(ScuSession) live = session_with_text(text);
        g_autoptr(ScuSession) paint = session_with_text(text);
        test_run(paint, "{'op':'layer.rasterize'}");
        test_run(live, "%s", changes[i]);
        test_run(paint, "%s", changes[i]);
        test_run(live, "{'op':'text.set','color':'#ff0000'}");
        ScuBox expected = ink_of(paint);
        assert_box(ink_of(live), expected.left, expected.top, expected.right, expected.bottom, 3);
    }
}

SCU_TEST(scaling_goes_into_the_size)
{
    g_autoptr(ScuSession) session = session_with_text("'text':'a','size':10,'width':40");
    test_run(session, "{'op':'transform.by','scale':[3,3],'rotate':90}");
    g_autoptr(json_object) text = described_text(session);
    g_assert_cmpfloat(scu_json_get_number(text, "size"), ==, 30);
    g_assert_cmpfloat(scu_json_get_number(text, "width"), ==, 120);
    g_assert_cmpstr(scu_json_text(scu_member(text, "matrix")), ==, "[0,-1,1,0]");
}

SCU_TEST(a_selection_that_would_cut_the_text_becomes_its_mask)
{
    g_autoptr(ScuSession) live = test_session(300, 100);
    g_autoptr(ScuSession) painted = test_session(300, 100);
    for (int i = 0; i < 2; i++) {
        test_run(i ? live : painted, "{'op':'select.ellipse','rect':[0,0,90,90]}");
        test_run(i ? live : painted, "{'op':'text','text':'Whale','x':9,'y':9,'new_layer':%s}",
                 i ? "true" : "false");
    }
    g_autoptr(Bitmap) ours = bitmap_of_document(test_document(live));
    g_autoptr(Bitmap) expected = bitmap_of_document(test_document(painted));
    g_assert_cmpfloat(bitmap_difference(ours, expected), <, 1);
    g_assert_cmpint(active_layer(live)->kind, ==, SCU_LAYER_TEXT);
}

SCU_TEST(it_is_saved_live_and_other_formats_note_its_pixels)
{
    g_autoptr(ScuSession) session =
        session_with_text("'text':'Fox','runs':[{'start':1,'end':2,'size':9}]");
    g_autoptr(json_object) before = described_text(session);
    g_autofree char *own = test_path("a.scumble"), *other = test_path("a.ora");
    test_run(session, "{'op':'save','path':'%s'}", own);
    g_autoptr(json_object) reply = test_ask(session, "{'op':'export','path':'%s'}", other);
    g_assert_nonnull(strstr(scu_json_text(reply), "its text was turned into pixels"));
    test_run(session, "{'op':'open','path':'%s'}", own);
    g_autoptr(json_object) after = described_text(session);
    g_assert_cmpstr(scu_json_text(after), ==, scu_json_text(before));
}

SCU_TEST(what_is_kept_from_key_to_key_equals_a_fresh_drawing)
{
    static const char *const pieces[] = {"", "o", "Wf ", "\n", "😀", "لا "};
    g_autoptr(json_object) start = scu_json_format("{'text': '', 'x': 9.5, 'y': 3, 'width': 400}");
    g_autoptr(ScuText) text = scu_text_new(start, NULL);
    ScuTextSurface fresh = {{0, 0, 512, 640}, 1}, kept = fresh;
    kept.cache = scu_text_cache_new();
    for (int key = 0; key < 80; key++) {
        ScuTextRange range = {g_test_rand_int_range(0, scu_text_length(text) + 1)};
        range.end = MIN(range.start + (key % 4 == 0), scu_text_length(text));
        ScuTextStyle style = *scu_text_style(text, 0);
        style.color.r = g_test_rand_bit();
        style.underline = g_test_rand_int_range(0, 5) == 0;
        g_assert_true(scu_text_replace(text, range, pieces[g_test_rand_int_range(0, 6)],
                                       scu_text_add_style(text, style), NULL));
        g_auto(ScuDrawnText) a = {0};
        g_auto(ScuDrawnText) b = {0};
        g_assert_true(scu_text_draw(text, &kept, &a, NULL, NULL) &&
                      scu_text_draw(text, &fresh, &b, NULL, NULL));
        for (int i = 0; i < 512 * 640; i += 13) {
            ScuPixel ours = picture_pixel(a.paint, i % 512, i / 512);
            ScuPixel expected = picture_pixel(b.paint, i % 512, i / 512);
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                assert_within((double)ours.channel[channel], expected.channel[channel], 2048);
        }
    }
    scu_text_cache_free(kept.cache);
}

SCU_TEST(letters_are_the_same_whatever_the_number_of_threads)
{
    static const char *const styles[] = {"'size': 23.3, 'line_spacing': 0.6",
                                         "'size': 31, 'direction': 'vertical', 'height': 390",
                                         "'size': 70, 'matrix': [0.8, -0.6, 0.6, 0.8]"};
    g_autoptr(GString) words = g_string_new(NULL);
    for (int i = 0; i < 40; i++)
        g_string_append(words, i % 3 ? "Illy office " : "HILT مرحبا ");
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        g_autofree char *arguments = g_strdup_printf(
            "'text': '%s', 'x': 9.3, 'y': 2.7, 'width': 560, %s", words->str, styles[i]);
        scu_set_thread_count(1);
        g_autoptr(ScuSession) alone = session_with_text(arguments);
        scu_set_thread_count(5);
        g_autoptr(ScuSession) shared = session_with_text(arguments);
        g_autofree char *expected = test_hash(alone), *hash = test_hash(shared);
        g_assert_cmpstr(hash, ==, expected);
    }
    scu_set_thread_count(0);
}

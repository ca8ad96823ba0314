/* Text to and from Photoshop's files. */
#include "formats/layered/engine-data.h"
#include "formats/layered/psd.h"
#include "formats/oracle.h"
#include "io/file.h"
#include "text/kit.h"

static GBytes *export_psd(ScuSession *session, const char *path)
{
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'export','path':'%s','overwrite':true}", path);
    g_assert_cmpstr(scu_json_text(scu_member(reply, "notes")), ==, "[]");
    return scu_file_read(path, NULL);
}

static void open_at_top(ScuSession *session, const char *path)
{
    test_run(session, "{'op':'open','path':'%s'}", path);
    const ScuLayer *root = test_document(session)->root;
    test_run(session, "{'op':'layer.select','layer':%u}",
             scu_layer_child(root, scu_layer_child_count(root) - 1)->id);
}

SCU_TEST(psd_tools_reads_our_text)
{
    g_autoptr(ScuSession) session = session_with_text(
        "'text':'(a) 😀\\\\b\\r\\nc','size':100,'color':'#ff0000','runs':[{'start':4,'end':6,"
        "'bold':true,'size':50,'underline':true,'letter_spacing':5,'color':'#0000ff'}]");
    test_run(session, "{'op':'text','new_layer':true,'text':'Boxed','x':0,'y':0,'width':200,"
                      "'height':90,'anchor':'baseline','align':'center','font':'No Such Bold'}");
    test_run(session, "{'op':'transform.by','rotate':90,'pivot':[0,0],'move':[300,7]}");
    g_autofree char *path = test_path("a.psd"), *script = test_source("tests/text/list-text.py");
    g_bytes_unref(export_psd(session, path));
    g_autofree char *listed = run_program("/usr/bin/python3", script, path, NULL);
    g_assert_cmpstr(listed, ==,
                    "'(a) \\U0001f600\\\\b\\rc' [1.0, 0.0, 0.0, 1.0, 20.0, 122.8] [] [0, 0]\n"
                    "  4 DejaVuSans 100.0 [1.0, 1.0, 0.0, 0.0] 0 False\n"
                    "  3 DejaVuSans-Bold 50.0 [1.0, 0.0, 0.0, 1.0] 100 True\n"
                    "  4 DejaVuSans 100.0 [1.0, 1.0, 0.0, 0.0] 0 False\n"
                    "'Boxed' [0.0, 1.0, -1.0, 0.0, 300.0, 7.0] [0, 0, 200, 90] [2]\n"
                    "  6 NoSuch-Bold 48.0 [1.0, 0.0, 0.0, 0.0] 0 False\n");
}

SCU_TEST(our_text_comes_back_live_and_is_drawn_as_it_was)
{
    static const char *const texts[] = {
        "'text':'One\\nlonger line','align':'center','line_spacing':1.3,'matrix':[1,0.3,-0.2,1.1]",
        "'text':'one two three four','width':230,'height':300,'valign':'bottom','align':'justify'",
        "'text':'right\\nleft','width':300,'runs':[{'start':0,'end':6,'align':'right'}]",
        "'text':'Ab\\u2028cd\\ne','tracking':80,'capitals':true,'paragraph_spacing':30",
        "'text':'Ab','strikethrough':true,'runs':[{'start':1,'end':2,'rise':9,'italic':true}]",
        "'text':'縦書きの文字','direction':'vertical','height':160,'width':300,'valign':'middle'",
        "'text':'縦書き\\nabc','direction':'vertical'",
    };
    g_autofree char *path = test_path("a.psb");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(ScuSession) session = session_with_text(texts[i]);
        g_test_message("%s", texts[i]);
        g_autoptr(Bitmap) before = bitmap_of_document(test_document(session));
        g_bytes_unref(export_psd(session, path));
        open_at_top(session, path);
        test_run(session, "{'op':'text.set'}");
        g_autoptr(Bitmap) after = bitmap_of_document(test_document(session));
        g_assert_cmpfloat(bitmap_mean_difference(after, before), <, 0.02);
    }
}

SCU_TEST(engine_data_that_is_damaged_or_too_deep_is_refused)
{
    g_autofree char *deep = g_strnfill(100000, '[');
    const char *const cases[] = {"<< /A 1", "<< A 1 >>", "[ (open ]", "[ 1x ]", "[ > ]", "", deep};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ScuReader reader = {(const uint8_t *)cases[i], strlen(cases[i])};
        g_assert_null(scu_engine_data_read(&reader));
        g_assert_true(reader.failed);
    }
    static const char sound[] = "<</A[-.5 true/N]/B(\xfe\xff\0\\)\x01\\\\)>>";
    g_autoptr(json_object) value =
        scu_engine_data_read(&(ScuReader){(const uint8_t *)sound, sizeof sound - 1});
    g_assert_cmpstr(scu_json_text(value), ==, "{\"A\":[-0.5,true,\"N\"],\"B\":\")Ŝ\"}");
}

/* Outside samples */

static ScuSession *open_sample(const char *name)
{
    g_autofree char *within = g_strdup_printf("psd-live/%s.psd", name), *path = test_sample(within);
    if (!path)
        return NULL;
    ScuSession *session = test_session(1, 1);
    open_at_top(session, path);
    return session;
}

/* Liberation Sans has the widths of Arial, in which these are set. */
SCU_TEST(outside_text_is_set_again_where_photoshop_set_it)
{
    static const char *const names[] = {"patchy-text-box-auto-leading",
                                        "patchy-text-hv-scale",
                                        "patchy-text-point-auto-leading",
                                        "patchy-text-point-fixed-leading",
                                        "patchy-text-point-transformed",
                                        "patchy-text-tracking",
                                        "text",
                                        "type-layer"};
    for (size_t i = 0; i < G_N_ELEMENTS(names) && has_font("Liberation Sans"); i++) {
        g_autoptr(ScuSession) session = open_sample(names[i]);
        if (!session)
            return;
        g_test_message("%s", names[i]);
        ScuBox theirs = ink_of(session);
        test_run(session, "{'op':'text.set','font':'Liberation Sans'}");
        assert_box(ink_of(session), theirs.left, theirs.top, theirs.right, theirs.bottom, 2);
    }
}

/* The block with that key of the last layer that has one, or else of the file; or NULL. */
static GBytes *find_block(GBytes *bytes, const char *key)
{
    g_auto(PsdFile) file = {0};
    g_assert_true(scu_psd_parse(bytes, &file, NULL));
    ScuReader block = scu_psd_block(file.blocks, key);
    for (guint i = 0; i < file.records->len; i++) {
        ScuReader own = scu_psd_block(g_array_index(file.records, PsdRecord, i).blocks, key);
        block = own.failed ? block : own;
    }
    return block.failed ? NULL : g_bytes_new(block.at, block.left);
}

static bool has_same_block(GBytes *a, GBytes *b, const char *key)
{
    g_autoptr(GBytes) first = find_block(a, key);
    g_autoptr(GBytes) second = find_block(b, key);
    g_assert_nonnull(first);
    return second && g_bytes_equal(first, second);
}

SCU_TEST(outside_text_goes_back_as_it_came_while_that_is_true)
{
    static const struct {
        const char *sample, *change;
        bool keeps_layer, keeps_joint_record;
    } cases[] = {
        {"text", "{'op':'layer.set','opacity':0.5}", true, true},
        {"patchy-warp-text", "{'op':'layer.add'}", true, true},
        {"text", "{'op':'layer.duplicate'}", true, false},
        {"text", "{'op':'text','new_layer':true,'text':'a','x':0,'y':0,'layer':3}", true, false},
        {"text", "{'op':'text.set','color':'#ff0000'}", false, false},
        {"text", "{'op':'transform.by','move':[5,5]}", false, false},
    };
    g_autofree char *path = test_path("a.psd");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScuSession) session = open_sample(cases[i].sample);
        if (!session)
            return;
        g_autofree char *within = g_strdup_printf("psd-live/%s.psd", cases[i].sample);
        g_autofree char *sample = test_sample(within);
        g_autoptr(GBytes) original = scu_file_read(sample, NULL);
        g_assert_cmpint(active_layer(session)->kind, ==, i == 1 ? SCU_LAYER_PAINT : SCU_LAYER_TEXT);
        test_run(session, "%s", cases[i].change);
        g_autoptr(GBytes) ours = export_psd(session, path);
        g_assert_cmpint(has_same_block(original, ours, "TySh"), ==, cases[i].keeps_layer);
        g_assert_cmpint(has_same_block(original, ours, "Txt2"), ==, cases[i].keeps_joint_record);
    }
}

SCU_TEST(outside_words_that_were_changed_or_left_out_are_not_in_the_export)
{
    static const char *const changes[] = {"{'op':'text.set','text':'Other'}",
                                          "{'op':'layer.set','draft':true}",
                                          "{'op':'layer.delete'}"};
    static const char wide[] = "\0L\0i\0n\0e\0 \0"
                               "2";
    g_autofree char *path = test_path("a.psd");
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(ScuSession) session = open_sample("text");
        for (int is_changed = 0; session && is_changed < 2; is_changed++) {
            if (is_changed)
                test_run(session, "%s", changes[i]);
            test_run(session, "{'op':'export','path':'%s','overwrite':true}", path);
            g_autoptr(GBytes) bytes = scu_file_read(path, NULL);
            ScuReader file = scu_reader_of(bytes);
            g_assert_cmpint(!memmem(file.at, file.left, wide, sizeof wide - 1), ==, is_changed);
            g_assert_cmpint(!memmem(file.at, file.left, "Line 2", 6), ==, is_changed);
        }
    }
}

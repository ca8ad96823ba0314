#include "text/fonts.h"
#include "formats/oracle.h"
#include "support/own-font.h"
#include "text/kit.h"

static void import_own_font(ScuSession *session)
{
    g_autofree char *path = write_own_font();
    g_autoptr(json_object) reply = test_ask(session, "{'op':'font.import','path':'%s'}", path);
    g_autofree char *told =
        run_program("fc-scan", "--format=%{family} %{postscriptname}", path, NULL);
    json_object *face = scu_item(scu_member(reply, "fonts"), 0);
    g_autofree char *ours = g_strconcat(scu_json_get_text(face, "family"), " ",
                                        scu_json_get_text(face, "postscript_name"), NULL);
    g_assert_cmpstr(ours, ==, told);
    g_assert_cmpint(remove(path), ==, 0);
}

static void assert_missing(ScuSession *session, const char *expected, const char *command)
{
    g_autoptr(json_object) reply = test_ask(session, "%s", command);
    g_assert_cmpstr(scu_json_text(scu_member(reply, "missing_fonts")), ==, expected);
}

SCU_TEST(an_imported_font_is_kept_and_found_by_either_name)
{
    g_autoptr(ScuSession) expected = session_with_text("'text':'Quay','font':'DejaVu Serif'");
    g_autoptr(ScuSession) session = session_with_text("'text':'Quay','font':'PearVu Serif'");
    assert_missing(session, "[\"PearVu Serif\"]", "{'op':'info'}");
    import_own_font(session);
    import_own_font(session);
    g_autoptr(json_object) listed = test_ask(expected, "{'op':'font.list'}");
    g_assert_cmpint(scu_json_length(scu_member(listed, "fonts")), ==, 1);

    g_autoptr(Bitmap) theirs = bitmap_of_document(test_document(expected));
    static const char *const commands[] = {"{'op':'text.set'}",
                                           "{'op':'text.set','font':'PearVuSerif'}"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_missing(session, "null", commands[i]);
        g_autoptr(Bitmap) ours = bitmap_of_document(test_document(session));
        g_assert_cmpfloat(bitmap_difference(ours, theirs), ==, 0);
    }
}

SCU_TEST(a_font_that_has_gone_is_named_and_its_pixels_stay)
{
    g_autoptr(ScuSession) session = test_session(600, 400);
    g_autofree char *path = test_path("a.scumble");
    g_autofree char *open = g_strdup_printf("{'op':'open','path':'%s'}", path);
    import_own_font(session);
    test_run(session,
             "{'op':'text','new_layer':true,'text':'Quay','font':'PearVu Serif','x':9,'y':9}");
    test_run(session, "{'op':'save','path':'%s'}", path);
    test_run(session, "{'op':'layer.rasterize'}");
    g_autoptr(ScuSession) paint = scu_session_new_for(test_document(session));
    test_run(session, "{'op':'font.remove','family':'PearVu Serif'}");
    assert_missing(session, "[\"PearVu Serif\"]", open);

    test_run(session, "{'op':'text.set','x':30}");
    test_run(paint, "{'op':'transform.by','move':[21,0]}");
    for (int i = 0; i < 2; i++)
        test_run(i ? paint : session, "{'op':'transform.by','scale':[2,2],'pivot':[0,0]}");
    g_autoptr(Bitmap) ours = bitmap_of_document(test_document(session));
    g_autoptr(Bitmap) expected = bitmap_of_document(test_document(paint));
    g_assert_cmpfloat(bitmap_difference(ours, expected), ==, 0);
    g_autoptr(json_object) text = described_text(session);
    g_assert_cmpfloat(scu_json_get_number(text, "size"), ==, 96);
    assert_missing(session, "[\"PearVu Serif\"]", "{'op':'text.set','text':'Key'}");
}

SCU_TEST(text_that_was_set_in_a_substitute_stays_sharp)
{
    g_autoptr(ScuSession) scaled = session_with_text("'text':'a','font':'No Such','size':9");
    g_autoptr(ScuSession) made = session_with_text("'text':'a','font':'No Such','size':90");
    test_run(scaled, "{'op':'transform.by','scale':[10,10],'pivot':[20,30]}");
    g_autofree char *ours = test_hash(scaled), *expected = test_hash(made);
    g_assert_cmpstr(ours, ==, expected);
}

SCU_TEST(what_is_no_font_is_refused)
{
    g_autoptr(ScuSession) session = test_session(9, 9);
    g_autofree char *path = write_own_font(), *folder = test_path("");
    g_assert_cmpint(truncate(path, 30000), ==, 0);
    test_refused(session, "pear.ttf\": It is not a TrueType", "{'op':'font.import','path':'%s'}",
                 path);
    g_assert_true(g_file_set_contents(path, "wOF2", -1, NULL));
    test_refused(session, "web font", "{'op':'font.import','path':'%s'}", path);
    test_refused(session, "No font of the family", "{'op':'font.remove','family':'DejaVu Sans'}");
    g_assert_true(scu_session_confine(session, (const char *[]){folder, NULL}, NULL));
    test_refused(session, "outside its folders", "{'op':'font.import','path':'%s'}", path);
}

SCU_TEST(names_go_to_and_from_postscript)
{
    static const struct {
        ScuTextStyle style;
        const char *spelled, *postscript;
    } cases[] = {
        {{"DejaVu Sans", .bold = true}, "DejaVu Sans", "DejaVuSans-Bold"},
        {{"DejaVuSans-Bold"}, "DejaVuSans-Bold", "DejaVuSans-Bold"},
        {{"NoSuchPS-BoldItalicMT"}, "No Such Bold Italic", "NoSuchPS-BoldItalicMT"},
        {{"No Such Bold", .italic = true}, "No Such Bold", "NoSuch-BoldItalic"},
    };
    g_assert_true(scu_fonts_refresh(NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ScuFontMatch match;
        g_assert_true(scu_font_match(&cases[i].style, &match, NULL));
        g_assert_cmpstr(match.name, ==, cases[i].spelled);
        g_autofree char *name = scu_font_postscript_name(&cases[i].style, NULL);
        g_assert_cmpstr(name, ==, cases[i].postscript);
    }
}

#include "program.h"

static void make_painting(const char *path)
{
    g_autofree char *script =
        g_strdup_printf("{'op':'new','width':200,'height':100,'background':null}\n"
                        "{'op':'layer.fill','color':[0.3,0.6,0.9,0.008]}\n"
                        "{'op':'layer.add','name':'墨'}\n"
                        "{'op':'layer.set','blend':'multiply','opacity':0.5}\n"
                        "{'op':'export','path':'%s'}\n",
                        path);
    outcome_free(scumble(0, script, "run -"));
}

SCU_TEST(a_script_as_windows_saves_it_runs_the_same)
{
    g_autoptr(Outcome) clean = scumble(
        0, "{'op':'new','width':9,'height':9}\n{'op':'layer.add'}\n{'op':'hash'}\n", "run -");
    put_file("windows.jsonl", "\xef\xbb\xbf\r\n{'op':'new','width':9,'height':9}\r\n \t\r\n"
                              "  {'op':'layer.add'}  \r\n\r\n{'op':'hash'}");
    g_autoptr(Outcome) windows = scumble(0, NULL, "run windows.jsonl");
    g_autofree char *hash = json_at(clean->out, 2, "/hash");
    g_assert_nonnull(hash);
    assert_json(windows->out, 2, "/hash", hash);
    assert_json(windows->out, 2, "/ok", "true");
}

SCU_TEST(nothing_but_replies_reaches_standard_output)
{
    g_autoptr(Outcome) outcome = scumble(0,
                                         "{'op':'new','width':99,'height':99}\n"
                                         "{'op':'stroke','brush':'ink/technical-pen','radius':1,"
                                         "'points':[[0,20,50,1],[0.05,36,50,1]]}\n",
                                         "run -");
    g_auto(GStrv) lines = g_strsplit(outcome->out, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 3);
    assert_json(outcome->out, 1, "/ok", "true");
    g_assert_cmpstr(outcome->err, ==, "");
}

SCU_TEST(an_error_names_its_line_and_stops_the_script)
{
    const char *script = "{'op':'new','width':9,'height':9}\n\n{'op':'layer.ad'}\n{'op':'hash'}\n";
    g_autoptr(Outcome) stopped = scumble(1, script, "run -");
    assert_json(stopped->out, 1, "/ok", "false");
    assert_json(stopped->out, 2, "/ok", NULL);
    g_assert_nonnull(strstr(stopped->err, "line 3"));
    g_assert_nonnull(strstr(stopped->err, "layer.add"));
    g_autoptr(Outcome) carried_on = scumble(1, script, "run --keep-going -");
    assert_json(carried_on->out, 2, "/ok", "true");
}

SCU_TEST(wrong_usage_and_failure_have_their_own_statuses)
{
    static const char *const misuses[] = {"",
                                          "paint",
                                          "run",
                                          "run a b",
                                          "info --jason a",
                                          "convert a.png",
                                          "convert --backend tpu a.png b.png",
                                          "look --max 0 a.png b.png",
                                          "look --rect 1,2 a.png b.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(misuses); i++) {
        g_autoptr(Outcome) outcome = scumble(2, NULL, misuses[i]);
        g_assert_cmpstr(outcome->out, ==, "");
    }
    static const char *const failures[] = {
        "run absent",     "info absent",  "convert absent b.png", "look absent b.png",
        "brushes absent", "check absent", "mcp absent",           "commands absent"};
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        g_autoptr(Outcome) outcome = scumble(1, NULL, failures[i]);
        g_assert_nonnull(strstr(outcome->err, "absent"));
    }
}

SCU_TEST(info_lists_layers_from_the_bottom)
{
    make_painting("a.scumble");
    outcome_free(scumble(0, NULL, "check a.scumble"));
    g_autoptr(Outcome) outcome = scumble(0, NULL, "info a.scumble --json");
    assert_json(outcome->out, 0, "/width", "200");
    assert_json(outcome->out, 0, "/layers/1/name", "\"墨\"");
    assert_json(outcome->out, 0, "/layers/1/blend", "\"multiply\"");
    assert_json(outcome->out, 0, "/layers/1/opacity", "0.5");
}

SCU_TEST(info_says_which_layers_are_live)
{
    outcome_free(scumble(0,
                         "{'op':'new','width':9,'height':9}\n"
                         "{'op':'layer.set','effects':[{'kind':'outline'}]}\n"
                         "{'op':'layer.add','name':'Tones','adjustment':{'kind':'curves'}}\n"
                         "{'op':'save','path':'a.scumble'}",
                         "run -"));
    g_autoptr(Outcome) outcome = scumble(0, NULL, "info a.scumble");
    g_assert_nonnull(
        strstr(outcome->out, "Tones  (curves, normal, 100%)\n  Layer 1  (normal, 100%, effects)"));
}

SCU_TEST(a_look_is_bounded_and_spares_its_input)
{
    make_painting("a.png");
    outcome_free(scumble(0, NULL, "look a.png small.png --max 30 --rect 0,0,60,100"));
    g_autoptr(Outcome) outcome = scumble(0, NULL, "info --json small.png");
    assert_json(outcome->out, 0, "/width", "18");
    assert_json(outcome->out, 0, "/height", "30");
    outcome_free(scumble(1, NULL, "look a.png ./a.png"));
    outcome_free(scumble(1, NULL, "convert a.png ./a.png"));
}

SCU_TEST(converting_many_carries_on_and_overwrites_none_of_them)
{
    make_painting("a.scumble");
    make_painting("a.ora");
    make_painting("b.PSD");
    put_file("bad.psd", "not a painting");
    g_autoptr(Outcome) outcome =
        scumble(1, NULL, "convert --to png --into out --depth 16 a.scumble bad.psd a.ora b.PSD");
    g_assert_true(has_file("out/a.png") && has_file("out/b.png") && !has_file("out/bad.png"));
    g_assert_nonnull(strstr(outcome->err, "2 of 4"));
    g_autoptr(Outcome) clash = scumble(1, NULL, "convert --to ora a.scumble ./a.ora");
    g_assert_nonnull(strstr(clash->err, "2 of 2"));
}

SCU_TEST(brushes_lists_the_stock_collection)
{
    g_autoptr(Outcome) outcome = scumble(0, NULL, "brushes --json");
    g_assert_nonnull(strstr(outcome->out, "\"name\":\"classic/pen\""));
}

SCU_TEST(the_manual_has_the_current_commands)
{
    g_autoptr(Outcome) outcome = scumble(0, NULL, "commands");
    g_autofree char *path = test_source("docs/commands.md");
    g_autofree char *page = NULL;
    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    if (!g_str_equal(page, outcome->out))
        g_test_fail_printf("Run: build/scumble commands > docs/commands.md");
}

SCU_TEST(the_example_script_paints)
{
    g_autofree char *path = test_source("examples/pears.jsonl");
    g_autofree char *script = NULL;
    g_assert_true(g_file_get_contents(path, &script, NULL, NULL));
    outcome_free(scumble(0, script, "run -"));
    g_assert_true(has_file("pears.png"));
}

SCU_TEST(check_names_a_file_of_another_kind)
{
    outcome_free(
        scumble(0, "{'op':'new','width':9,'height':9}\n{'op':'export','path':'a.ora'}", "run -"));
    put_file("renamed.png", "gimp xcf v011");
    put_file("a.sai2", "unknown");
    put_file("a.txt", "unknown");
    static const char *const cases[][2] = {
        {"check a.ora", "OpenRaster"},
        {"check renamed.png", "a GIMP painting"},
        {"check a.sai2 --salvage b.scumble", "PaintTool SAI"},
        {"check a.txt", "is not a Scumble painting"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome = scumble(1, NULL, cases[i][0]);
        g_assert_nonnull(strstr(outcome->err, cases[i][1]));
    }
}

SCU_TEST(a_book_is_made_of_a_folder_or_of_files)
{
    g_autofree char *folder = test_path("pages");
    g_mkdir_with_parents(folder, 0700);
    make_painting("pages/1.scumble");
    make_painting("pages/2.scumble");
    outcome_free(scumble(0, NULL, "book pages/ book.pdf --profile cmyk --black trapped"));
    g_assert_true(has_file("book.pdf"));
    outcome_free(scumble(0, NULL, "book pages/2.scumble pages/1.scumble s.jpg --height 150"));
    g_assert_true(has_file("s-0002.jpg") && !has_file("s-0003.jpg"));
    g_autoptr(Outcome) missing = scumble(1, NULL, "book pages/1.scumble 3.png book.cbz");
    g_assert_nonnull(strstr(missing->err, "3.png"));
    g_assert_false(has_file("book.cbz"));
    outcome_free(scumble(2, NULL, "book pages"));
}

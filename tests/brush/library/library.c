#include "brush/library/defaults.h"
#include "brush/library/helpers.h"
#include "formats/format.h"

#include <glib/gstdio.h>

static double radius_of(const char *name)
{
    g_autoptr(ScuBrush) brush = find_brush(name);
    g_assert_cmpstr(scu_brush_name(brush), ==, name);
    return rint(scu_brush_radius(brush) * 100) / 100;
}

static void assert_listed(ScuSession *session, const char *list, const char *expected)
{
    g_autoptr(json_object) reply = test_ask(session, "{'op':'brush.list','set':'ink'}");
    g_assert_cmpstr(scu_json_text(json_object_object_get(reply, list)), ==, expected);
}

SCU_TEST(an_edit_hides_a_stock_brush_until_it_is_removed)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_auto(GStrv) before = scu_library_names(NULL);
    for (const char *const *name =
             (const char *const[]){"classic/pen", "Dieterle/Fan#1", SCU_DEFAULT_BRUSH, NULL};
         *name; name++) {
        double stock = radius_of(*name);
        test_run(session, "{'op':'brush.save','name':'%s','settings':{'radius':33}}", *name);
        g_assert_cmpfloat(radius_of(*name), ==, 33);
        g_assert_cmpint(scu_library_origin(*name), ==, SCU_BRUSH_EDITED);
        g_auto(GStrv) during = scu_library_names(NULL);
        g_assert_cmpstrv(during, before);
        test_refused(session, "save a copy", "{'op':'brush.rename','name':'%s','to':'a/b'}", *name);
        test_run(session, "{'op':'brush.remove','name':'%s'}", *name);
        g_assert_cmpfloat(radius_of(*name), ==, stock);
        test_refused(session, "no edits", "{'op':'brush.remove','name':'%s'}", *name);
    }
}

SCU_TEST(own_brushes_move_between_sets_and_the_lists_follow)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session,
             "{'op':'brush.save','name':'Mine/A','from':'pencil/HB','settings':{'radius':5}}");
    test_run(session, "{'op':'brush.save','name':'Mine/B','from':'Mine/A'}");
    test_run(session, "{'op':'brush.favorite','name':'Mine/A'}");
    test_run(session, "{'op':'brush.favorite','name':'classic/pen'}");
    test_run(session, "{'op':'brush.favorite','name':'Mine/A'}");
    g_assert_true(scu_library_note_use("Mine/A", NULL) && scu_library_note_use("Mine/B", NULL));
    test_refused(session, "already", "{'op':'brush.rename','name':'Mine/A','to':'Mine/B'}");
    test_run(session, "{'op':'brush.rename','name':'Mine/A','to':'Mine 2/\u925b\u7b46'}");
    g_assert_cmpfloat(radius_of("Mine 2/\u925b\u7b46"), ==, 5);
    assert_listed(session, "favorites", "[\"Mine 2/\u925b\u7b46\",\"classic/pen\"]");
    assert_listed(session, "recents", "[\"Mine/B\",\"Mine 2/\u925b\u7b46\"]");

    test_run(session, "{'op':'brush.remove','name':'Mine/B'}");
    test_run(session, "{'op':'brush.favorite','name':'classic/pen','favorite':false}");
    assert_listed(session, "favorites", "[\"Mine 2/\u925b\u7b46\"]");
    assert_listed(session, "recents", "[\"Mine 2/\u925b\u7b46\"]");
    test_refused(session, "Unknown set", "{'op':'brush.list','set':'Mine'}");
}

SCU_TEST(recents_are_the_latest_dozen_without_repeats)
{
    for (size_t i = 0; i < 20; i++)
        g_assert_true(scu_library_note_use(scu_default_brush_name(i), NULL));
    g_assert_true(scu_library_note_use(scu_default_brush_name(15), NULL));
    g_auto(GStrv) recents = scu_library_recents();
    const int expected[] = {15, 19, 18, 17, 16, 14, 13, 12, 11, 10, 9, 8};
    g_assert_cmpuint(g_strv_length(recents), ==, G_N_ELEMENTS(expected));
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpstr(recents[i], ==, scu_default_brush_name(expected[i]));
}

SCU_TEST(names_never_lead_out_of_the_library)
{
    g_autoptr(ScuSession) session = scu_session_new();
    for (const char *const *name =
             (const char *const[]){"../x", "a/../../x", "/x", "a/", "a", "a/.b", "a/b\\n", NULL};
         *name; name++)
        test_refused(session, "SET/BRUSH", "{'op':'brush.save','name':'%s','from':'pencil/HB'}",
                     *name);
    g_autofree char *tamed = scu_library_unused_name("..", "../../a\nb");
    g_assert_cmpstr(tamed, ==, "Untitled/-..-a b");

    g_autoptr(GString) long_title = g_string_new("x");
    for (int i = 0; i < 150; i++)
        g_string_append(long_title, "\u7b46");
    g_autofree char *name = scu_library_unused_name(long_title->str, long_title->str);
    test_run(session, "{'op':'brush.save','name':'%s','from':'ink/pixel'}", name);
    test_refused(session, "did you mean \"classic/pen\"",
                 "{'op':'brush.show','brush':'clasic/pen'}");
}

SCU_TEST(importing_never_replaces_a_brush)
{
    g_autofree char *path = write_zip("ink.zip", {"pixel.myb", text_bytes("version 2\nopaque 1\n")},
                                      {" pixel.myb", text_bytes("version 2\nopaque 0.5\n")});
    g_autoptr(ScuSession) session = scu_session_new();
    g_auto(GStrv) before = scu_library_names(NULL);
    test_run(session, "{'op':'brush.import','path':'%s'}", path);
    test_run(session, "{'op':'brush.import','path':'%s'}", path);
    test_run(session, "{'op':'brush.import','path':'%s','set':'ink'}", path);
    g_auto(GStrv) after = scu_library_names(NULL);
    g_assert_cmpuint(g_strv_length(after), ==, g_strv_length(before) + 6);
    g_assert_cmpint(scu_library_origin("ink/pixel"), ==, SCU_BRUSH_STOCK);
    g_assert_cmpint(scu_library_origin("ink 3/pixel"), ==, SCU_BRUSH_OWN);
}

SCU_TEST(an_import_that_cannot_finish_installs_nothing)
{
    g_autofree char *path = write_zip("p.zip", {"a.myb", text_bytes("opaque 1\n")},
                                      {"b.myb", text_bytes("opaque 1\n")});
    g_autofree char *in_the_way = scu_library_own_path("Set/b");
    g_assert_no_errno(g_mkdir_with_parents(in_the_way, 0700));
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_library_import(path, "Set", NULL, &error));
    g_assert_nonnull(error);
    g_assert_cmpint(scu_library_origin("Set/a"), ==, SCU_BRUSH_MISSING);
}

SCU_TEST(a_damaged_brush_leaves_the_others_usable)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'brush.save','name':'Mine/good','from':'ink/pixel'}");
    g_autofree char *path = scu_library_own_path("Mine/bad");
    g_assert_true(g_file_set_contents(path, "PK\3\4", -1, NULL));
    g_assert_cmpfloat(radius_of("Mine/good"), ==, 0.5);
    test_refused(session, "bad.scumblebrush", "{'op':'brush.show','brush':'Mine/bad'}");
    test_run(session, "{'op':'brush.remove','name':'Mine/bad'}");
}

SCU_TEST(brushes_paint_the_same_after_a_trip_through_our_file)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'brush.save','name':'a/dual','from':'dry/"
                      "crayon','settings':{'dual':{'radius':3,'scatter':1}}}");
    g_autoptr(GPtrArray) brushes = g_ptr_array_new_with_free_func((GDestroyNotify)scu_brush_unref);
    g_auto(GStrv) names = scu_library_names(NULL);
    for (guint i = 0; names[i]; i++) {
        if (g_test_slow() || i % 7 == 0 || g_str_equal(names[i], "a/dual") ||
            g_str_equal(names[i], "paint/oil-flat"))
            g_ptr_array_add(brushes, find_brush(names[i]));
    }
    g_autofree char *path = test_path("all.scumblebrush");
    g_assert_true(
        scu_brushes_write((const ScuBrush *const *)brushes->pdata, brushes->len, path, NULL));
    g_autoptr(ScuBrushFile) file = read_brushes(path);
    g_assert_cmpuint(file->brushes->len, ==, brushes->len);
    for (guint i = 0; i < brushes->len; i++) {
        g_autofree char *before = hash_of_loop(brushes->pdata[i], 60, 1);
        g_autofree char *after = hash_of_loop(scu_brush_file_at(file, i)->brush, 60, 1);
        g_assert_cmpstr(before, ==, after);
    }
    g_autoptr(GBytes) bytes = scu_file_read(path, NULL);
    assert_refuses_cuts(bytes, g_bytes_get_size(bytes), 20);
}

SCU_TEST(settings_are_checked_and_curves_come_and_go)
{
    static const char *const wrong[][2] = {
        {"{'scater':1}", "did you mean \"scatter\""},
        {"{'hardness':2}", "from 0 to 1"},
        {"{'curves':{'opacity':{}}}", "takes curves"},
        {"{'curves':{'radius':{'presure':[]}}}", "did you mean \"pressure\""},
        {"{'curves':{'radius':3}}", "must be an object"},
        {"{'dual':{'dual':{}}}", "dual of its own"},
    };
    g_autoptr(ScuSession) session = scu_session_new();
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        test_refused(session, wrong[i][1],
                     "{'op':'brush.save','name':'ink/studio-pen','settings':%s}", wrong[i][0]);
    test_run(session, "{'op':'brush.save','name':'ink/"
                      "studio-pen','settings':{'curves':{'radius':{'pressure':null},'hardness':{'"
                      "speed1':[[0,0],[4,-0.3]]}}}}");
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'brush.show','brush':'ink/studio-pen'}");
    g_assert_nonnull(
        strstr(scu_json_text(reply), "\"curves\":{\"hardness\":{\"speed1\":[[0,0],[4,-0.3]]}}"));
}

SCU_TEST(a_confined_session_reads_only_its_folders_and_leaves_the_library_alone)
{
    g_autofree char *outside = write_file("secret.myb", "opaque 1\n", -1);
    g_autofree char *folder = test_path("open");
    g_assert_no_errno(g_mkdir(folder, 0700));
    g_autofree char *inside = write_file("open/mine.myb", "opaque 1\n", -1);
    g_autoptr(ScuSession) session = scu_session_new();
    g_assert_true(scu_session_confine(session, (const char *[]){folder, NULL}, NULL));
    test_run(session, "{'op':'brush.show','brush':'%s#mine'}", inside);
    test_run(session, "{'op':'brush.show','brush':'classic/pen'}");
    test_refused(session, "outside", "{'op':'brush.show','brush':'%s'}", outside);
    test_refused(session, "outside", "{'op':'brush.show','brush':'%s#secret'}", outside);
    test_refused(session, "outside",
                 "{'op':'brush.export','path':'%s/a.scumblebrush','brushes':['%s']}", folder,
                 outside);
    test_refused(session, "library", "{'op':'brush.import','path':'%s'}", inside);
    test_refused(session, "library", "{'op':'brush.save','name':'classic/pen'}");
    test_refused(session, "library", "{'op':'brush.favorite','name':'classic/pen'}");
}

SCU_TEST(guides_belong_to_the_painting_and_steer_its_strokes)
{
    g_autoptr(ScuSession) session = small_canvas(false);
    const char *stroke = "{'op':'stroke','brush':'ink/"
                         "technical-pen','color':'#000000','points':[[0,10,20.5,1],[1,180,60,1]]}";
    test_run(session, "{'op':'guides.set','kind':'grid','assist':true}");
    test_run(session, "%s", stroke);
    g_assert_cmpfloat(test_pixel(session, "layer", 170, 20).a, >, 0.9);
    test_run(session, "{'op':'undo','steps':2}");
    test_run(session, "%s", stroke);
    g_assert_cmpfloat(test_pixel(session, "layer", 170, 20).a, ==, 0);
}

#include "brush/library/helpers.h"

#include <mypaint-brush.h>

static void assert_same_curve(const ScuBrush *ours, MyPaintBrush *theirs,
                              MyPaintBrushSetting setting, MyPaintBrushInput input)
{
    const ScuCurve *curve = scu_brush_curve(ours, setting, input);
    g_assert_cmpint(curve ? curve->count : 0, ==,
                    mypaint_brush_get_mapping_n(theirs, setting, input));
    for (int i = 0; curve && i < curve->count; i++) {
        ScuCurvePoint point;
        mypaint_brush_get_mapping_point(theirs, setting, input, i, &point.x, &point.y);
        g_assert_cmpmem(&point, sizeof point, &curve->points[i], sizeof point);
    }
}

/* libmypaint's own loader is the oracle, on the files that it can take. */
SCU_TEST(stock_brushes_are_as_their_authors_made_them)
{
    g_auto(GStrv) names = scu_library_names(NULL);
    int stock = 0, compared = 0;
    for (char **name = names; *name; name++) {
        g_autofree char *path = scu_library_path(*name);
        g_autofree char *text = NULL;
        if (!path || !g_file_get_contents(path, &text, NULL, NULL))
            continue;
        stock++;
        g_autoptr(ScuBrushFile) file = read_brushes(path);
        const ScuFileBrush *ours = scu_brush_file_at(file, 0);
        g_assert_true(scu_fields_equal(scu_brush_fields, &ours->brush->settings,
                                       &scu_default_brush_settings));
        g_assert_cmpuint(ours->lost->len, ==, strstr(text, "surfacemap") ? 2 : 0);
        if (ours->lost->len > 0)
            continue;
        compared++;
        MyPaintBrush *theirs = mypaint_brush_new();
        for (MyPaintBrushSetting setting = 0; setting < MYPAINT_BRUSH_SETTING_PAINT_MODE; setting++)
            mypaint_brush_set_base_value(theirs, setting, mypaint_brush_setting_info(setting)->def);
        g_assert_true(mypaint_brush_from_string(theirs, text));
        for (MyPaintBrushSetting setting = 0; setting < MYPAINT_BRUSH_SETTINGS_COUNT; setting++) {
            g_assert_cmpfloat(ours->brush->base[setting], ==,
                              mypaint_brush_get_base_value(theirs, setting));
            for (MyPaintBrushInput input = 0; input < MYPAINT_BRUSH_INPUTS_COUNT; input++)
                assert_same_curve(ours->brush, theirs, setting, input);
        }
        mypaint_brush_unref(theirs);
    }
    g_assert_cmpint(stock, ==, 196);
    g_assert_cmpint(compared, ==, 184);
}

SCU_TEST(malformed_brushes_get_an_error_that_names_the_fault)
{
#define OPAQUE(members) "{\"settings\": {\"opaque\": {" members "}}}"
#define CURVE(points) OPAQUE("\"base_value\": 1, \"inputs\": {\"pressure\": " points "}")
    static const char *const cases[][2] = {
        {"", "not a brush file"},
        {"Dear diary", "not a brush file"},
        {"{\"settings\": {", "JSON"},
        {"{\"settings\": []}", "no brush settings"},
        {"{\"version\": 4, \"settings\": {}}", "later MyPaint"},
        {"# only a comment\n", "no brush settings"},
        {"version 2\nopaque one\n", "Line 2"},
        {"version 2\nopaque 1 | pressure (0 0), (1\n", "Line 2"},
        {"version 2\nopaque nan\n", "Line 2"},
        {OPAQUE("\"base_value\": \"1\""), "\"opaque\" needs a number"},
        {OPAQUE("\"base_value\": NaN"), "\"opaque\" needs a number"},
        {OPAQUE("\"base_value\": 1, \"inputs\": 3"), "an object as \"inputs\""},
        {CURVE("[[0, 0]]"), "from 2 to 64 points"},
        {CURVE("[[1, 0], [0, 1]]"), "left to right"},
        {CURVE("[[0, 0], [1]]"), "must be a list"},
        {CURVE("[[0, 0], [1, 1e39]]"), "must be a list"},
        {CURVE("{}"), "must be a list"},
    };
    g_autoptr(ScuSession) session = scu_session_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = write_file("bad.myb", cases[i][0], -1);
        test_refused(session, cases[i][1], "{'op':'brush.show','brush':'%s'}", path);
    }
    g_autoptr(GString) long_curve = g_string_new("version 2\nopaque 1 | pressure (0 0)");
    for (int i = 1; i <= SCU_MAX_CURVE_POINTS; i++)
        g_string_append_printf(long_curve, ", (%d 0)", i);
    g_autofree char *path = write_file("long.myb", long_curve->str, -1);
    test_refused(session, "up to 64 points", "{'op':'brush.show','brush':'%s'}", path);
}

SCU_TEST(the_three_versions_give_the_same_brush)
{
    static const char *const texts[] = {
        "# mypaint brush file\ncolor 0 0 0\nradius_logarithmic 1.5 | speed 2.0 -0.5 0.0 0.0\n"
        "color_value 0.5\nstroke_treshold 0.25\n",
        "\xef\xbb\xbf# mypaint brush file\r\nversion 2\r\nparent_brush_name a%2Fb\r\n"
        "radius_logarithmic 1.5 | speed1 (0.0 0.0), (2.0 -0.5)\r\nchange_color_v 0.25\r\n"
        "stroke_threshold 0.25",
        "\xef\xbb\xbf{\"version\": 3, \"settings\": {\"change_color_v\": {\"base_value\": "
        "0.25},\r\n"
        "\"stroke_threshold\": {\"base_value\": 0.25, \"inputs\": {}}, \"radius_logarithmic\":\r\n"
        "{\"base_value\": 1.5, \"inputs\": {\"speed1\": [[0, 0], [2, -0.5]]}}}}\r\n",
    };
    g_autofree char *first = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *path = write_file("OLD.MYB", texts[i], -1);
        g_autoptr(ScuBrush) brush = find_brush(path);
        g_autoptr(json_object) settings = scu_brush_settings(brush);
        first = first ? first : g_strdup(scu_json_text(settings));
        g_assert_cmpstr(scu_json_text(settings), ==, first);
    }
    g_assert_nonnull(strstr(first, "\"radius\":{\"speed1\":[[0,0],[2,-0.5]]}"));
    g_assert_nonnull(strstr(first, "\"paint_mode\":0"));
}

SCU_TEST(what_is_unknown_or_out_of_range_is_reported)
{
    g_autofree char *path =
        write_file("odd.myb",
                   "version 2\nsparkle 1\nshimmer 0\ndabs_per_actual_radius 1e30\n"
                   "opaque 1 | mood (0 0), (1 1)\n",
                   -1);
    g_autoptr(ScuBrushFile) file = read_brushes(path);
    const ScuFileBrush *odd = scu_brush_file_at(file, 0);
    g_assert_cmpuint(odd->lost->len, ==, 3);
    g_assert_true(mentions(odd->lost, "sparkle") && mentions(odd->lost, "mood") &&
                  mentions(odd->lost, "became 200"));
    assert_paints_soundly(odd->brush);
}

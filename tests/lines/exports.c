#include "inking.h"

/* The polygons of an SVG's paths, each an array of x, y pairs. */
static GPtrArray *read_polygons(const char *text)
{
    GPtrArray *polygons = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (char *at = strstr(text, " d=\"m"); at; at = strstr(at, " d=\"m")) {
        GArray *points = g_array_new(false, false, sizeof(double));
        double place[2] = {0};
        for (at += strlen(" d=\""); *at != 'z';) {
            for (int axis = 0; axis < 2; axis++)
                place[axis] += g_ascii_strtod(at + 1, &at);
            g_array_append_vals(points, place, 2);
        }
        g_ptr_array_add(polygons, points);
    }
    return polygons;
}

static bool winds_round(const GArray *polygon, double x, double y)
{
    const double *p = (double *)polygon->data;
    int winding = 0;
    for (guint i = 0, last = polygon->len - 2; i < polygon->len; last = i, i += 2) {
        if ((p[i + 1] > y) != (p[last + 1] > y) &&
            x < p[i] + (p[last] - p[i]) * (y - p[i + 1]) / (p[last + 1] - p[i + 1]))
            winding += p[i + 1] > y ? 1 : -1;
    }
    return winding != 0;
}

static char *export_svg(ScuSession *session, json_object **reply)
{
    g_autofree char *path = test_path("lines.svg");
    *reply = test_ask(session, "{'op':'export','path':'%s'}", path);
    char *text;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

SCU_TEST(svg_outlines_cover_what_the_lines_do)
{
    g_autoptr(ScuSession) session = inking_session(220, 200);
    g_autofree char *first = wave_points(20, 40, 200, 40, 20, 90);
    g_autofree char *second = wave_points(20, 100, 200, 100, 20, 120);
    test_run(session, "{'op':'stroke','radius':7,'points':%s}", first);
    test_run(session, "{'op':'stroke','brush':'ink/calligraphy','radius':9,'points':%s}", second);
    test_run(session,
             "{'op':'stroke'," PLAIN_PEN ",'points':[[0,20,150,1],[1,90,160,1],[2,20,165,1],"
             "[3,60,140,1]]}");
    test_run(session,
             "{'op':'stroke','brush':'ink/technical-pen','radius':9,'points':[[0,150,170,1]]}");
    g_autoptr(json_object) reply = NULL;
    g_autofree char *text = export_svg(session, &reply);
    g_autoptr(GPtrArray) polygons = read_polygons(text);
    g_assert_cmpint(polygons->len, ==, 4);
    int inked = 0, wrong = 0;
    for (int n = 0; n < 220 * 200; n++) {
        int x = n % 220, y = n / 220;
        bool inside = false;
        for (guint i = 0; i < polygons->len; i++)
            inside |= winds_round(polygons->pdata[i], x + 0.5, y + 0.5);
        inked += is_inked(session, x, y);
        wrong += inside ? fixture_alpha(session, x, y) < 0.1 : fixture_alpha(session, x, y) > 0.9;
    }
    g_assert_cmpint(wrong, <, inked / 40);
}

SCU_TEST(svg_keeps_names_as_text_and_says_what_it_leaves_out)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    g_autofree char *path = test_path("none.svg");
    test_refused(session, "only line layers", "{'op':'export','path':'%s'}", path);
    for (int i = 0; i < 2; i++) {
        test_run(session, "{'op':'layer.add','kind':'lines','name':'</title><script>&\\u0001'}");
        test_run(session, "{'op':'layer.set','opacity':0.5,'draft':%s}", i ? "true" : "false");
        test_run(session, "{'op':'stroke','color':'#123456','points':[[0,9,9,1],[1,90,90,1]]}");
    }
    g_autoptr(json_object) reply = NULL;
    g_autofree char *text = export_svg(session, &reply);
    g_autoptr(GPtrArray) polygons = read_polygons(text);
    g_assert_cmpint(polygons->len, ==, 1);
    g_assert_nonnull(
        strstr(text, "<g opacity=\"0.5\"><title>&lt;/title&gt;&lt;script&gt;&amp;</title>"));
    g_assert_nonnull(strstr(text, "fill=\"#123456\""));
    g_assert_nonnull(strstr(scu_json_text(reply), "Layer 1"));
}

SCU_TEST(psd_gets_the_pixels_in_a_layer_of_their_own)
{
    g_autoptr(ScuSession) session = inking_session(100, 100);
    ink_line(session, 10, 10, 90, 70);
    g_autoptr(ScuTileMap) drawn = scu_tile_map_ref(fixture_tiles(session));
    g_autofree char *path = test_path("lines.psd");
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    test_run(session, "{'op':'layer.select','layer':'Ink'}");
    g_assert_cmpint(fixture_difference(drawn, fixture_tiles(session), (ScuRect){0, 0, 100, 100}),
                    <=, 65);
}

/* Whether the picture in an SVG's nth mask is white at a place. */
static bool mask_shows(const char *text, int nth, int x, int y)
{
    const char *start = "base64,";
    for (int i = 0; i <= nth; i++)
        text = strstr(text, start) + strlen(start);
    g_autofree char *encoded = g_strndup(text, strcspn(text, "\""));
    gsize size;
    g_autofree guchar *png = g_base64_decode(encoded, &size);
    g_autofree char *path = test_path("mask.png");
    g_assert_true(g_file_set_contents(path, (char *)png, (gssize)size, NULL));
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'open','path':'%s'}", path);
    return test_pixel(session, "layer", x, y).g > 0.99;
}

SCU_TEST(svg_hides_what_clipping_and_masks_hide)
{
    g_autoptr(ScuSession) session = inking_session(100, 100);
    ink_line(session, 10, 10, 90, 90);
    test_run(session, "{'op':'layer.set','clip':true}");
    test_run(session, "{'op':'select.rect','rect':[0,0,50,100]}");
    test_run(session, "{'op':'layer.fill','layer':'Layer 1','color':'#000080'}");
    test_run(session, "{'op':'select.rect','rect':[0,0,100,30]}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'fill.lasso','points':[[0,30],[99,30],[50,999]],'color':'#000000'}");
    g_autoptr(json_object) reply = NULL;
    g_autofree char *text = export_svg(session, &reply);
    g_assert_true(mask_shows(text, 0, 40, 80) && !mask_shows(text, 0, 60, 10));
    g_assert_true(mask_shows(text, 1, 60, 10) && !mask_shows(text, 1, 40, 80));
}

SCU_TEST(a_smaller_export_keeps_the_weight_of_lines)
{
    g_autoptr(ScuSession) session = inking_session(600, 300);
    test_run(session, "{'op':'stroke','radius':7,'points':[[0,20,100,0.75],[1,580,200,0.75]]}");
    double full = ink_in_column(session, 300);
    g_autofree char *path = test_path("small.png");
    test_run(session, "{'op':'export','path':'%s','width':100}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_assert_cmpfloat_with_epsilon(6 * ink_in_column(session, 50) / full, 1, 0.06);
}

#include "interact/tools/figure-handles.h"
#include "shapes/contour.h"
#include "shapes/measures.h"

#include <scumble/json.h>

static double area_of(const char *settings)
{
    g_autoptr(ScuSession) session = test_session(400, 300);
    test_run(session, "{'op':'shape.add',%s}", settings);
    return channel_area(fixture_tiles(session), SCU_A);
}

#define FILLED "'fill':'#000000','outline':null,"

SCU_TEST(fills_have_the_areas_of_geometry)
{
    SCU_FOR_EACH_TIER(tier) {
        assert_near(area_of(FILLED "'rect':[10.25,20.5,200.5,100]"), 20050, 2);
        assert_near(area_of(FILLED "'rect':[100,100,200,100],'angle':31,'skew':20"), 20000, 2);
        assert_near(area_of(FILLED "'rect':[50,50,200,100],'radius':30"), 20000 - (4 - G_PI) * 900,
                    4);
        assert_near(area_of(FILLED "'kind':'ellipse','rect':[50,50,300,120]"), G_PI * 150 * 60, 10);
        assert_near(area_of(FILLED "'points':[[10,10],[310,40],[70,250]]"),
                    (300 * 240 - 30 * 60) / 2.0, 2);
        /* Four smooth nodes make a circle, as nearly as Bézier curves do. */
        assert_near(
            area_of(
                FILLED
                "'kind':'curve','closed':true,'points':[[200,50],[300,150],[200,250],[100,150]]"),
            G_PI * 10000, 20);
        /* Under a cubic with upright handles of length h over a chord w lie 3wh/5. */
        assert_near(
            area_of(FILLED "'kind':'curve','points':[[50,250,0,0,0,-200],[350,250,0,-200,0,0]]"),
            0.6 * 300 * 200, 10);
    }
}

SCU_TEST(outlines_have_the_areas_of_geometry)
{
    SCU_FOR_EACH_TIER(tier) {
        assert_near(area_of("'rect':[50,50,200,100],'width':10"), 210 * 110 - 190 * 90, 0.01);
        assert_near(area_of("'rect':[50,50,200,100],'width':10,'align':'inside'"), 20000 - 180 * 80,
                    0.01);
        assert_near(area_of("'rect':[50,50,200,100],'width':10,'align':'outside'"),
                    220 * 120 - 20000, 0.01);
        assert_near(area_of("'rect':[100,100,200,100],'width':20,'angle':17"), 20 * 600, 6);
        assert_near(area_of("'rect':[50,50,200,100],'width':20,'corners':'round'"),
                    20 * 600 - (4 - G_PI) * 100, 2);
        assert_near(area_of("'kind':'ellipse','rect':[100,50,200,200],'width':12"), G_PI * 200 * 12,
                    3);
        assert_near(area_of("'kind':'ellipse','rect':[100,50,200,200],'width':0.3"),
                    G_PI * 200 * 0.3, 3);
        assert_near(
            area_of("'kind':'ellipse','rect':[100,50,200,200],'width':150,'align':'outside'"),
            G_PI * (250 * 250 - 100 * 100), 8);
        assert_near(area_of("'points':[[50,50],[290,230]],'closed':false,'width':16"),
                    300 * 16 + G_PI * 64, 3);
    }
}

SCU_TEST(a_star_has_no_seams_and_an_outline_meets_its_fill)
{
    g_autoptr(ScuSession) session = test_session(300, 300);
    test_run(session, "{'op':'shape.add'," FILLED
                      "'points':[[150,10],[232,263],[17,107],[283,107],[68,263]]}");
    for (int x = 60; x < 240; x++)
        assert_near(fixture_alpha(session, x, 120), 1, 0);
    for (const char *const *align = (const char *[]){"center", "inside", "outside", NULL}; *align;
         align++) {
        test_run(session,
                 "{'op':'shape.set','kind':'ellipse','rect':[50.3,50.3,200,200],"
                 "'outline':'#ff0000','width':9,'align':'%s'}",
                 *align);
        for (int i = 82; i < 150; i++)
            assert_near(fixture_alpha(session, i, i), 1, 1e-4);
    }
}

static void add_random_shape(ScuSession *session)
{
    static const char *const kinds[] = {"rectangle", "ellipse", "polygon", "curve",
                                        "speech",    "thought", "shout",   "caption"};
    int kind = g_test_rand_int_range(0, G_N_ELEMENTS(kinds));
    double n[8];
    for (int i = 0; i < 8; i++)
        n[i] = g_test_rand_double_range(1, 300);
    g_autoptr(json_object) command = scu_json_format(
        "{'op': %s, 'layer': 'Shapes 1', 'kind': %s, 'width': %f, 'fill': [%f, 0.5, 0, %f]}",
        kind < 4 ? "shape.add" : "balloon.add", kinds[kind], n[7] / 20, n[6] / 300,
        (double)g_test_rand_int_range(0, 3) / 2);
    if (kind == 2 || kind == 3)
        scu_json_add(command, "{'points': %p}", scu_json_points((ScuPoint *)n, 4));
    else
        scu_json_add(command, "{'rect': [%f, %f, %f, %f], 'angle': %f}", n[0], n[1], n[2] / 2,
                     n[3] / 2, n[4]);
    if (kind >= 4)
        scu_json_add(command, "{'tails': [[%f, %f, %f]]}", n[5], n[6], n[7] / 300 - 0.5);
    test_run(session, "%s", scu_json_text(command));
}

SCU_TEST(an_edited_layer_equals_a_fresh_one)
{
    g_autoptr(ScuSession) session = test_session(400, 400);
    test_run(session, "{'op':'layer.add','kind':'shapes'}");
    for (int step = 0; step < 80; step++) {
        const ScuLayer *layer = layer_named(session, "Shapes 1");
        const GPtrArray *figures = scu_layer_figures(layer);
        int choice = figures->len < 5 ? 0 : g_test_rand_int_range(0, 5);
        int id =
            choice ? ((ScuFigure *)figures->pdata[g_test_rand_int_range(0, (int)figures->len)])->id
                   : 0;
        if (choice == 0)
            add_random_shape(session);
        else if (choice == 1)
            test_run(session, "{'op':'shape.delete','layer':%u,'shape':%d}", layer->id, id);
        else if (choice == 2)
            test_run(session, "{'op':'shape.set','layer':%u,'shape':%d,'order':'back'}", layer->id,
                     id);
        else
            test_run(session,
                     "{'op':'shape.set','layer':%u,'shape':%d,'move':[%d.5,%d],'width':%d}",
                     layer->id, id, g_test_rand_int_range(-90, 90), g_test_rand_int_range(-90, 90),
                     g_test_rand_int_range(0, 20));
        assert_as_if_fresh(session);
    }
}

SCU_TEST(an_edit_keeps_the_tiles_that_it_does_not_change)
{
    g_autoptr(ScuSession) session = test_session(1000, 400);
    test_run(session, "{'op':'shape.add','rect':[20,20,900,300]}");
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(fixture_tiles(session));
    test_run(session, "{'op':'shape.set','rect':[20,20,930,300]}");
    g_autoptr(ScuTileMap) changed = scu_tile_map_without(fixture_tiles(session), before);
    g_assert_cmpint(scu_tile_map_bounds(changed).x, ==, 14);
}

SCU_TEST(any_affine_transform_gives_the_shape_that_resampling_would)
{
    static const char *const shapes[] = {
        "'op':'shape.add','rect':[120,130,150,90],'angle':20",
        "'op':'shape.add','kind':'curve','closed':true,'points':[[120,120],[280,150],[200,280]]",
        "'op':'balloon.add','kind':'caption','rect':[120,130,150,90]"};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(ScuSession) session = test_session(400, 400);
        const char *const transform =
            "{'op':'transform','layer':%u,'matrix':[-1.2,0.3,380,0.2,0.9,-20,0,0,1]}";
        g_autoptr(json_object) reply = test_ask(session, "{" FILLED "%s}", shapes[i]);
        ScuLayerId id = scu_json_get_int(reply, "layer");
        test_run(session, transform, id);
        g_assert_cmpint(scu_document_find(test_document(session), id)->kind, ==, SCU_LAYER_SHAPES);
        g_autoptr(ScuTileMap) drawn =
            scu_tile_map_ref(scu_document_find(test_document(session), id)->pixels);
        test_run(session, "{'op':'undo'}");
        test_run(session, "{'op':'layer.rasterize','layer':%u}", id);
        test_run(session, transform, id);
        const ScuTileMap *resampled = scu_document_find(test_document(session), id)->pixels;
        g_assert_cmpint(fixture_difference(drawn, resampled, (ScuRect){0, 0, 400, 400}), <,
                        SCU_FIX15_ONE / 3);
    }
}

SCU_TEST(a_new_node_leaves_the_curve_where_it_was)
{
    g_autoptr(ScuFigure) curve = scu_figure_new(SCU_FIGURE_CURVE, 300);
    g_autoptr(json_object) points =
        fixture_command("{'points':[[0,0],[100,80],[180,10],[300,200],[90,300]]}");
    g_assert_true(scu_figure_read(curve, points, NULL));
    for (int side = 0; side < 4; side++) {
        g_autoptr(ScuFigure) split = scu_figure_copy(curve);
        scu_figure_split_side(split, side);
        g_autoptr(GArray) contours = scu_figure_contours(split);
        const GArray *line = g_array_index(contours, ScuContour, 0).points;
        for (guint i = 0; i < line->len; i++)
            assert_near(scu_figure_distance(curve, g_array_index(line, ScuPoint, i)), 0, 0.03);
    }
}

SCU_TEST(a_selection_is_outlined_with_its_corners_and_holes)
{
    g_autoptr(ScuSession) session = test_session(400, 300);
    test_refused(session, "Nothing is selected", "{'op':'shape.outline_selection'}");
    test_run(session, "{'op':'select.rect','rect':[0,40,300,200]}");
    test_run(session, "{'op':'shape.outline_selection','width':6,'align':'inside'}");
    g_assert_cmpint(scu_layer_find_figure(layer_named(session, "Shapes 1"), 1)->nodes->len, ==, 4);
    assert_near(channel_area(fixture_tiles(session), SCU_A), 300 * 200 - 288 * 188, 0.01);
    test_run(session, "{'op':'undo'}");

    test_run(session, "{'op':'select.ellipse','rect':[100,80,120,120],'mode':'subtract'}");
    test_run(session, "{'op':'shape.outline_selection','width':6,'align':'inside'}");
    assert_near(channel_area(fixture_tiles(session), SCU_A),
                300 * 200 - 288 * 188 + G_PI * (66 * 66 - 60 * 60), 8);
    assert_near(fixture_alpha(session, 97, 140), 1, 0);
    assert_near(fixture_alpha(session, 102, 140), 0, 0);
}

SCU_TEST(bad_shapes_are_refused_and_odd_ones_are_drawn)
{
    g_autoptr(ScuSession) session = test_session(200, 200);
    test_refused(session, "needs a \"rect\"", "{'op':'shape.add','rect':[5,5,0,9]}");
    test_refused(session, "at least 2", "{'op':'shape.add','points':[[1,1]]}");
    test_refused(session, "Point 2", "{'op':'shape.add','points':[[1,1],[1,'x']]}");
    test_refused(session, "has no \"tails\"", "{'op':'shape.add','rect':[5,5,9,9],'tails':[]}");
    test_refused(session, "panel.add", "{'op':'shape.add','kind':'panel'}");
    test_refused(session, "not a layer of shapes", "{'op':'shape.set','width':3}");
    test_run(session, "{'op':'shape.add','kind':'curve','closed':true,'width':20,'points':[[50,50],"
                      "[50,50],[50,50]]}");
    assert_near(channel_area(fixture_tiles(session), SCU_A), G_PI * 100, 2);
    test_refused(session, "no such shape", "{'op':'shape.delete','shape':7}");
    test_refused(session, "cannot be turned", "{'op':'shape.set','kind':'panel'}");
    test_run(session,
             "{'op':'shape.add','points':[[-1000000,-1000000],[1000000,1000000]],'width':4}");
    assert_near(fixture_alpha(session, 150, 150), 1, 0);
    assert_near(fixture_alpha(session, 150, 155), 0, 0);
    test_run(session, "{'op':'layer.set','locked':true}");
    test_refused(session, "locked", "{'op':'shape.set','width':3}");
}

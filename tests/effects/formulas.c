/* The drawing of effects, against sums and searches in double precision. */
#include "compose/compose.h"
#include "effects/kit.h"

static double alpha_at(const ScuTileMap *paint, int x, int y)
{
    return (double)picture_pixel(paint, x, y).channel[SCU_A] / SCU_FIX15_ONE;
}

static double blurred_at(const ScuTileMap *paint, int x, int y, int size)
{
    double sum = 0;
    for (int dy = 1 - size; dy < size; dy++) {
        for (int dx = 1 - size; dx < size; dx++)
            sum += (size - abs(dx)) * (size - abs(dy)) * alpha_at(paint, x + dx, y + dy);
    }
    return sum / pow(size, 4);
}

/* For paint with hard edges. */
static double outline_at(const ScuTileMap *paint, int x, int y, double width)
{
    double nearest = INFINITY;
    int reach = (int)width + 2;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++)
            nearest = alpha_at(paint, x + dx, y + dy) > 0 ? fmin(nearest, hypot(dx, dy)) : nearest;
    }
    return CLAMP(width + 1 - nearest, 0, 1);
}

static const ScuTileMap *active_paint(ScuSession *session)
{
    const ScuDocument *document = test_document(session);
    return scu_document_find(document, document->active)->pixels;
}

SCU_TEST(a_shadow_is_the_shape_moved_and_blurred_with_a_tent)
{
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuSession) session = test_session(200, 200);
        fill_shape(session, true, (ScuRect){40, 45, 70, 60}, "#ffffffc0");
        test_run(session, "{'op':'layer.set','fill_opacity':0,'effects':[{'kind':'drop_shadow',"
                          "'size':13,'distance':25,'angle':143.13,'opacity':1,"
                          "'knocked_out':false}]}");
        for (int i = 0; i < 150; i++) {
            int x = g_test_rand_int_range(40, 150), y = g_test_rand_int_range(40, 140);
            double expected = blurred_at(active_paint(session), x - 20, y - 15, 13);
            assert_color_near(test_pixel(session, "canvas", x, y), 0, 0, 0, expected, 1e-4);
        }
    }
}

SCU_TEST(an_outline_covers_what_is_within_its_size_of_the_paint)
{
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuSession) session = test_session(200, 200);
        for (int i = 0; i < 8; i++)
            fill_shape(session, false,
                       (ScuRect){g_test_rand_int_range(40, 120), g_test_rand_int_range(40, 120),
                                 g_test_rand_int_range(1, 20), g_test_rand_int_range(1, 20)},
                       "#000000");
        test_run(session, "{'op':'layer.set','effects':[{'kind':'outline','size':10.5}]}");
        for (int i = 0; i < 400; i++) {
            int x = g_test_rand_int_range(25, 155), y = g_test_rand_int_range(25, 155);
            assert_color_near(test_pixel(session, "canvas", x, y), 0, 0, 0,
                              outline_at(active_paint(session), x, y, 10.5), 1e-4);
        }
    }
}

SCU_TEST(an_outline_lies_outside_unless_told_otherwise)
{
    static const struct {
        const char *position;
        int first, last;
    } cases[] = {{"", 54, 63}, {",'position':'inside'", 64, 73}, {",'position':'center'", 59, 68}};
    g_autoptr(ScuSession) session = test_session(200, 200);
    fill_shape(session, false, (ScuRect){64, 64, 64, 64}, "#0000ff");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_run(session,
                 "{'op':'layer.set','effects':[{'kind':'outline','size':10,'color':'#ff0000'%s}]}",
                 cases[i].position);
        for (int x = 50; x < 80; x++) {
            bool red = x >= cases[i].first && x <= cases[i].last, blue = !red && x >= 64;
            assert_color_near(test_pixel(session, "canvas", x, 100), red, 0, blue, red || blue, 0);
        }
    }
}

SCU_TEST(fill_thins_the_paint_and_opacity_its_effects_too)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    fill_shape(session, false, (ScuRect){20, 20, 40, 40}, "#0000ff");
    test_run(session, "{'op':'layer.set','fill_opacity':0,'opacity':0.5,'effects':["
                      "{'kind':'color_overlay','color':'#00ff00','opacity':0.5},"
                      "{'kind':'drop_shadow','size':0,'distance':10,'angle':180,'opacity':1}]}");
    assert_color_near(test_pixel(session, "canvas", 40, 40), 0, 1, 0, 0.25, 1e-4);
    assert_color_near(test_pixel(session, "canvas", 65, 40), 0, 0, 0, 0.5, 1e-4);
    test_run(session, "{'op':'layer.set','effects_blend_as_group':true}");
    assert_color_near(test_pixel(session, "canvas", 40, 40), 0, 0, 0, 0, 0);
}

SCU_TEST(a_mask_shapes_the_effects_or_hides_them)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    fill_shape(session, false, (ScuRect){20, 20, 60, 40}, "#0000ff");
    test_run(session, "{'op':'layer.set','effects':[{'kind':'outline','color':'#ff0000'}]}");
    test_run(session, "{'op':'mask.add'}");
    fill_shape(session, false, (ScuRect){50, 0, 50, 100}, "#000000");
    assert_color_near(test_pixel(session, "canvas", 51, 40), 1, 0, 0, 1, 0);
    test_run(session, "{'op':'layer.set','mask_hides_effects':true}");
    assert_color_near(test_pixel(session, "canvas", 51, 40), 0, 0, 0, 0, 0);
    assert_color_near(test_pixel(session, "canvas", 49, 18), 1, 0, 0, 1, 0);
}

SCU_TEST(clipped_layers_keep_to_the_paint_and_their_effects_to_the_base)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    fill_shape(session, false, (ScuRect){20, 20, 40, 40}, "#0000ff");
    test_run(session, "{'op':'layer.set','effects':[{'kind':'outline','color':'#ff0000'}]}");
    test_run(session, "{'op':'layer.add'}");
    fill_shape(session, false, (ScuRect){40, 0, 60, 100}, "#00ff00");
    test_run(session,
             "{'op':'layer.set','clip':true,'opacity':0.5,'effects':[{'kind':'outline'}]}");
    assert_color_near(test_pixel(session, "canvas", 50, 40), 0, 0.5, 0.5, 1, 1e-4);
    assert_color_near(test_pixel(session, "canvas", 38, 40), 0, 0, 0.5, 1, 1e-4);
    assert_color_near(test_pixel(session, "canvas", 61, 40), 1, 0, 0, 1, 0);
    assert_color_near(test_pixel(session, "canvas", 38, 5), 0, 0, 0, 0, 0);
}

SCU_TEST(a_pattern_at_half_size_is_averaged)
{
    g_autoptr(ScuSession) session = test_session(16, 16);
    test_run(session, "{'op':'layer.fill','color':'#00ff00'}");
    /* One white pixel in four. */
    test_run(session,
             "{'op':'layer.set','effects':[{'kind':'pattern_overlay','pattern':{'scale':0.25,"
             "'offset':[0.125,0.125],'image':{'width':2,'height':2,"
             "'pixels':'/////wAAAP8AAAD/AAAA/w=='}}}]}");
    assert_color_near(test_pixel(session, "canvas", 5, 6), 0.25, 0.25, 0.25, 1, 0.003);
}

SCU_TEST(groups_with_effects_nest_up_to_their_limit)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    fill_shape(session, false, (ScuRect){10, 10, 4, 4}, "#0000ff");
    for (int depth = 0; depth < 10; depth++) {
        test_run(session, "{'op':'layer.group'}");
        test_run(session, "{'op':'layer.set','effects':[{'kind':'outline','size':1}]}");
    }
    assert_color_near(test_pixel(session, "canvas", 23, 11), 0, 0, 0, 1, 0);
    assert_color_near(test_pixel(session, "canvas", 24, 11), 0, 0, 0, 0, 0);
    test_run(session, "{'op':'layer.group'}");
    test_refused(session, "at most 10 deep", "{'op':'layer.set','effects':[{'kind':'satin'}]}");
}

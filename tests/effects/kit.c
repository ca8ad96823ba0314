#include "effects/kit.h"

#include "compose/compose.h"

void fill_shape(ScuSession *session, bool round, ScuRect rect, const char *color)
{
    test_run(session, "{'op':'select.%s','rect':[%d,%d,%d,%d]}", round ? "ellipse" : "rect", rect.x,
             rect.y, rect.width, rect.height);
    test_run(session, "{'op':'layer.fill','color':'%s'}", color);
    test_run(session, "{'op':'select.none'}");
}

ScuSession *session_with_shapes(void)
{
    ScuSession *session = test_session(200, 150);
    test_run(session, "{'op':'background','color':'#ffffff'}");
    picture_put(session, picture_dense((ScuRect){0, 0, 200, 150}, 1, false));
    test_run(session, "{'op':'layer.add','name':'Shapes'}");
    fill_shape(session, true, (ScuRect){35, 30, 90, 70}, "#3060c0");
    fill_shape(session, false, (ScuRect){110, 90, 50, 45}, "#20a04080");
    return session;
}

Comparison compare_pictures(const ScuDocument *a, const ScuDocument *b, double tolerance)
{
    g_autoptr(ScuPlan) a_plan = scu_document_plan(a, SCU_PLAN_PICTURE);
    g_autoptr(ScuPlan) b_plan = scu_document_plan(b, SCU_PLAN_PICTURE);
    Comparison comparison = {0};
    ScuRect tiles = scu_tiles_touching(scu_document_rect(a));
    for (size_t n = 0; n < scu_rect_area(tiles); n++) {
        ScuTilePos pos = scu_nth_tile(tiles, n);
        ScuRect part = scu_part_of_tile(pos, scu_document_rect(a));
        ScuFloatPixels first, second;
        g_assert_true(scu_compose_tile(a_plan, pos, &first, NULL));
        g_assert_true(scu_compose_tile(b_plan, pos, &second, NULL));
        for (int i = 0; i < SCU_TILE_AREA; i++) {
            bool counts = scu_rect_contains(part, i % SCU_TILE_SIDE, i / SCU_TILE_SIDE);
            float difference = 0;
            for (int channel = 0; counts && channel < SCU_CHANNELS; channel++)
                difference =
                    MAX(difference, fabsf(first.plane[channel][i] - second.plane[channel][i]));
            comparison.worst = MAX(comparison.worst, difference);
            comparison.too_far += difference > tolerance;
        }
    }
    return comparison;
}

double pictures_difference(const ScuDocument *a, const ScuDocument *b)
{
    return compare_pictures(a, b, 0).worst;
}

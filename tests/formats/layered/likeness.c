#include "formats/layered/likeness.h"

#include "compose/compose.h"
#include "document/planning.h"

static double difference_at(const ScuFloatPixels *a, const ScuFloatPixels *b, int index)
{
    double alpha = a->plane[SCU_A][index] - b->plane[SCU_A][index], worst = fabs(alpha);
    for (int channel = 0; channel < SCU_A; channel++)
        worst = fmax(worst, fabs(a->plane[channel][index] - b->plane[channel][index] - alpha));
    return 255 * worst;
}

Likeness likeness_of(const ScuDocument *a, const ScuDocument *b)
{
    ScuRect canvas = scu_document_rect(a), tiles = scu_tiles_touching(canvas);
    g_assert_true(scu_rect_equal(canvas, scu_document_rect(b)));
    g_autoptr(ScuPlan) plan_a = scu_document_plan(a, SCU_PLAN_PICTURE);
    g_autoptr(ScuPlan) plan_b = scu_document_plan(b, SCU_PLAN_PICTURE);
    double worst = 0;
    size_t beyond_3 = 0, beyond_8 = 0;
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuFloatPixels picture_a, picture_b;
        g_assert_true(scu_compose_tile(plan_a, pos, &picture_a, NULL));
        g_assert_true(scu_compose_tile(plan_b, pos, &picture_b, NULL));
        if (memcmp((void *)&picture_a, (void *)&picture_b, sizeof picture_a) == 0)
            continue;
        ScuRect part = scu_part_of_tile(pos, canvas);
        for (int y = 0; y < part.height; y++) {
            for (int x = 0; x < part.width; x++) {
                double difference = difference_at(&picture_a, &picture_b, scu_index_in_tile(x, y));
                worst = fmax(worst, difference);
                beyond_3 += difference > 3;
                beyond_8 += difference > 8;
            }
        }
    }
    double area = (double)scu_rect_area(canvas);
    return (Likeness){worst, 1 - (double)beyond_3 / area, 1 - (double)beyond_8 / area};
}

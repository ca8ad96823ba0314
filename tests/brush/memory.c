/* Strokes that touch far more than the memory budget holds. */
#include "brush/rig.h"
#include "document/painting.h"
#include "tile/pool.h"

#include <scumble/store.h>

enum { SIDE = 1024, BUDGET = 2 << 20 };

static ScuTileMap *paint_within(size_t budget, const char *settings, ScuTool tool)
{
    scu_set_memory_budget(budget);
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    picture_put(session, picture_dense((ScuRect){0, 0, SIDE / 2, SIDE}, 1, false));
    test_run(session, "{'op':'select.ellipse','rect':[0,0,1024,1024]}");
    g_autoptr(ScuBrush) round = strokes_round_brush(200);
    round->base[MYPAINT_BRUSH_SETTING_OPAQUE] = 0.3F;
    g_autoptr(json_object) changes = json_tokener_parse(settings);
    g_autoptr(ScuBrush) brush = scu_brush_with_settings(round, changes, NULL);
    ScuStrokeOptions options = options_for(brush);
    options.tool = tool;
    options.clone_x = -100;
    options.symmetry = (ScuSymmetry){SCU_SYMMETRY_RADIAL, SIDE / 2.0, SIDE / 2.0, .count = 3};

    ScuPainting *painting = scu_session_painting(session);
    ScuStroke *stroke = scu_stroke_begin(painting, &options, NULL);
    for (int i = 0; i < 10; i++) {
        ScuPenSample sample = {i / 10.0, 100 + 90 * i, 300, i != 5};
        g_assert_true(scu_stroke_add(stroke, &sample, 1, NULL));
        scu_document_unref(scu_painting_shown(painting, NULL));
        g_assert_cmpuint(scu_pool_bytes(), <=, scu_memory_budget());
    }
    g_assert_true(scu_stroke_end(stroke, NULL));
    scu_set_memory_budget(0);
    return scu_tile_map_ref(strokes_tiles(session));
}

SCU_TEST(large_dabs_stay_within_the_budget_and_paint_the_same)
{
    const struct {
        const char *settings;
        ScuTool tool;
    } cases[] = {
        {"{}", SCU_TOOL_PAINT},
        {"{'taper_end':2}", SCU_TOOL_SMUDGE},
        {"{'opacity':0.5}", SCU_TOOL_CLONE},
        {"{'wet_edge':0.5,'taper_end':2}", SCU_TOOL_PAINT},
        {"{'hue_jitter':0.5,'blend':'multiply'}", SCU_TOOL_PAINT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScuTileMap) tight = paint_within(BUDGET, cases[i].settings, cases[i].tool);
        g_autoptr(ScuTileMap) ample = paint_within(0, cases[i].settings, cases[i].tool);
        g_assert_cmpfloat(ink_in(ample, (ScuRect){SIDE / 2, 0, 64, SIDE}), >, 100);
        g_assert_cmpint(largest_difference(tight, ample, (ScuRect){0, 0, SIDE, SIDE}), ==, 0);
    }
}

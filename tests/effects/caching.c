/* What a layer's cache gives must be what a new cache would. */
#include "display/watching.h"
#include "effects/kit.h"
#include "gpu/agreement.h"
#include "tile/pool.h"

#include <scumble/brush.h>
#include <scumble/store.h>
#include <scumble/stroke.h>

enum { WIDTH = 600, HEIGHT = 200 }; /* across two blocks of a map */

static void assert_same_as_fresh(ScuSession *session)
{
    g_autoptr(ScuDocument) shown = scu_painting_shown(scu_session_painting(session), NULL);
    g_autoptr(ScuDocument) fresh = scu_document_copy(shown);
    scu_layer_unref(fresh->root);
    fresh->root = scu_layer_duplicate(shown->root);
    g_assert_cmpfloat(pictures_difference(shown, fresh), ==, 0);
}

static int pick(int count)
{
    return g_test_rand_int_range(0, count);
}

static const char *any_effect(void)
{
    static const char *const tonings[] = {"{'kind':'screentone','lpi':30}", "{'kind':'tint'}",
                                          "{'kind':'screentone','screen':'noise'}"};
    if (pick(5) == 0)
        return tonings[pick(G_N_ELEMENTS(tonings))];
    return sample_effects[pick((int)g_strv_length((char **)sample_effects))];
}

/* Many a random command is refused, which must change nothing. */
G_GNUC_PRINTF(2, 3) static void attempt(ScuSession *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdelimit(g_strdup_vprintf(format, arguments), "'", '"');
    va_end(arguments);
    json_object_put(scu_session_call_text(session, command, NULL, NULL));
}

static void paint_while_watching(ScuSession *session)
{
    g_autoptr(ScuBrush) brush = scu_brush_find("ink/technical-pen", NULL);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = 12;
    options.tool = pick(3) ? SCU_TOOL_PAINT : SCU_TOOL_ERASE;
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, NULL);
    if (!stroke)
        return;
    double x = 440 + pick(80), y = pick(HEIGHT);
    for (int i = 0; i < 4; i++) {
        g_assert_true(scu_stroke_add(stroke, &(ScuPenSample){i * 0.05, x + 15 * i, y, 1}, 1, NULL));
        assert_same_as_fresh(session);
    }
    if (pick(4))
        g_assert_true(scu_stroke_end(stroke, NULL));
    else
        scu_stroke_cancel(stroke);
}

static void preview_a_move(ScuSession *session)
{
    g_autoptr(json_object) command =
        json_tokener_parse("{'op':'transform','matrix':[1,0.1,21.5,0,1,8,0,0,1]}");
    if (scu_session_preview(session, command, NULL, NULL, NULL))
        assert_same_as_fresh(session);
    scu_session_end_preview(session);
}

static void edit_at_random(ScuSession *session)
{
    static const char *const plain[] = {
        "undo",         "undo", "redo", "layer.group", "mask.add", "mask.invert", "layer.duplicate",
        "layer.ungroup"};
    static const char *const settings[] = {
        "'blend':'multiply'",
        "'blend':'normal'",
        "'fill_opacity':0.3",
        "'opacity':0.7",
        "'mask_hides_effects':true",
        "'effects_blend_as_group':true",
        "'clip':true",
        "'clip':false",
        "'mask_density':0.5",
        "'mask_feather':9",
        "'mask_feather':30",
        "'draft':true",
        "'fill_opacity':0.2,'blending':{'knockout':true,'knockout_is_deep':true}",
        "'blending':{'clips_as_group':false}"};
    g_autoptr(GPtrArray) layers = scu_layer_descendants(test_document(session)->root);
    attempt(session, "{'op':'layer.select','layer':%u,'mask':%s}",
            scu_layer_id(layers->pdata[pick((int)layers->len)]), pick(4) ? "false" : "true");
    switch (pick(9)) {
    case 0:
        test_run(session, "{'op':'layer.set','effects':[%s,%s]}", any_effect(), any_effect());
        break;
    case 1:
        attempt(session, "{'op':'layer.set',%s}", settings[pick(G_N_ELEMENTS(settings))]);
        break;
    case 2:
        paint_while_watching(session);
        break;
    case 3:
        preview_a_move(session);
        break;
    case 4:
    case 5:
        test_run(session, "{'op':'select.rect','rect':[%d,%d,%d,%d]}", pick(WIDTH) - 50,
                 pick(HEIGHT) - 100, 1 + pick(300), 101 + pick(200));
        attempt(session,
                pick(3) ? "{'op':'layer.fill','color':'#4080c0'}" : "{'op':'layer.clear'}");
        attempt(session, "{'op':'select.none'}");
        break;
    default:
        attempt(session, "{'op':'%s'}", plain[pick(G_N_ELEMENTS(plain))]);
    }
}

SCU_TEST(a_cached_effect_equals_a_fresh_one_under_random_edits_and_undo)
{
    ScuView view = corner_view(WIDTH, HEIGHT, 1);
    for (int round = 0; round < 3; round++) {
        g_autoptr(ScuSession) session = test_session(WIDTH, HEIGHT);
        g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
        ScuPainting *painting = scu_session_painting(session);
        fill_shape(session, true, (ScuRect){380, 20, 200, 170}, "#c08040");
        test_run(session, "{'op':'layer.set','effects':[%s,%s]}", any_effect(), any_effect());
        if (round == 2) {
            test_run(session, "{'op':'canvas.blending','linear_light':true}");
            test_run(session, "{'op':'mask.add'}");
            test_run(session, "{'op':'layer.set','mask_feather':5}");
        }
        for (int step = 0; step < 25; step++) {
            edit_at_random(session);
            assert_same_as_fresh(session);
            scu_frame_unref(settled_frame(display, painting, &view));
        }
        g_autoptr(ScuFrame) frame = settled_frame(display, painting, &view);
        ScuScreenStyle style = scu_screen_default_style();
        g_autofree uint32_t *seen = draw_frame(frame, &view, &style);
        g_autofree uint32_t *afresh = draw_afresh(painting, &view);
        g_assert_cmpint(window_difference(seen, afresh, &view), <=, 1);
    }
}

SCU_TEST(a_dab_redraws_only_the_tiles_within_reach)
{
    g_autoptr(ScuSession) session = test_session(1024, 1024);
    picture_put(session, picture_dense((ScuRect){0, 0, 1024, 1024}, 1, false));
    test_run(session, "{'op':'layer.set','effects':[{'kind':'outer_glow','size':50}]}");
    g_autoptr(ScuPlan) before = scu_document_plan(test_document(session), SCU_PLAN_PICTURE);
    fill_shape(session, false, (ScuRect){520, 520, 8, 8}, "#000000");
    test_run(session, "{'op':'layer.set','effects':[{'kind':'outer_glow','size':50,'opacity':1}]}");
    g_autoptr(ScuPlan) after = scu_document_plan(test_document(session), SCU_PLAN_PICTURE);
    g_autoptr(ScuTileMap) changed =
        scu_tile_map_without(g_array_index(after->steps, ScuStep, 0).pixels,
                             g_array_index(before->steps, ScuStep, 0).pixels);
    g_assert_true(scu_rect_equal(scu_tile_map_bounds(changed), (ScuRect){7, 7, 3, 3}));
}

SCU_TEST(effects_are_dropped_and_drawn_again_within_a_small_budget)
{
    enum { SIDE = 1536, BUDGET = 16 << 20 };
    size_t usual = scu_memory_budget();
    scu_set_memory_budget(BUDGET);
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    test_run(session, "{'op':'layer.fill','color':'#00000080'}");
    test_run(session, "{'op':'layer.set','effects':[{'kind':'drop_shadow'},{'kind':'satin'}]}");
    assert_same_as_fresh(session);
    g_assert_cmpuint(scu_pool_bytes(), <=, BUDGET);
    assert_same_as_fresh(session);
    scu_set_memory_budget(usual);
}

SCU_TEST(the_gpu_draws_them_as_the_cpu_does)
{
    g_autoptr(ScuSession) session = session_with_shapes();
    for (int i = 0; sample_effects[i]; i++) {
        test_run(session, "{'op':'layer.set','fill_opacity':%s,'effects':[%s]}",
                 i % 2 ? "1" : "0.5", sample_effects[i]);
        g_autoptr(ScuPlan) plan = scu_document_plan(test_document(session), SCU_PLAN_PICTURE);
        Agreement agreement = compare_with_cpu(shared_gpu(SCU_GL_ES), plan, (ScuRect){0, 0, 4, 3});
        g_assert_cmpuint(agreement.too_far, ==, 0);
    }
}

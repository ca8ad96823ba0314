/* The GPU agrees with the CPU within 1/1024. */
#include "compose/floating.h"
#include "document/planning.h"
#include "gpu/agreement.h"

static const ScuRect one_tile = {-1, 2, 1, 1};

static ScuTileMap *noise_at(ScuRect tiles, uint32_t seed)
{
    ScuTileMap *map = NULL;
    for (size_t i = 0; i < scu_rect_area(tiles); i++)
        scu_tile_map_set(&map, scu_nth_tile(tiles, i), picture_noise_tile(seed + i));
    return map;
}

/* At a jump, as in Hard Mix or Dissolve, rounding may send a rare pixel either way. */
static void assert_agrees(const ScuPlan *plan, ScuRect tiles, bool has_jumps)
{
    FOR_EACH_API(api) {
        Agreement agreement = compare_with_cpu(shared_gpu(api), plan, tiles);
        g_assert_cmpuint(agreement.too_far, <=, has_jumps ? agreement.compared / 1000 : 0);
    }
}

static bool jumps(ScuBlend blend)
{
    return blend == SCU_BLEND_DISSOLVE || blend == SCU_BLEND_HARD_MIX ||
           blend == SCU_BLEND_DARKER_COLOR || blend == SCU_BLEND_LIGHTER_COLOR;
}

SCU_TEST(in_every_mode)
{
    g_autoptr(ScuTileMap) below = noise_at(one_tile, 1);
    g_autoptr(ScuTileMap) above = noise_at(one_tile, 2);
    g_autoptr(ScuTileMap) mask = noise_at(one_tile, 3);
    const ScuBlending ways[] = {
        {.opacity = 1, .fill_opacity = 1},
        {.opacity = 0.7F, .fill_opacity = 1, .atop = true},
        {.opacity = 0.9F, .fill_opacity = 1, .mask_unpainted = 1, .mask_density = 0.8F},
        {.opacity = 0.8F, .fill_opacity = 0.6F},
        {.opacity = 0.5F, .fill_opacity = 1, .tint = {1, 0.2F, 0, 0.6F}},
    };
    for (int blend = 0; blend < SCU_BLEND_FORMULA_COUNT; blend++) {
        for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
            g_test_message("%s, way %zu", scu_blend_names[blend], way);
            g_autoptr(ScuPlan) plan = scu_plan_new((ScuColor){0});
            ScuStep step = {SCU_STEP_LAYER, ways[way], above, mask};
            step.how.blend = blend;
            scu_plan_add(plan, (ScuStep){SCU_STEP_LAYER, SCU_PLAIN_BLENDING, below});
            scu_plan_add(plan, step);
            assert_agrees(plan, one_tile, jumps(blend));
        }
    }
}

SCU_TEST(with_groups_clipping_and_masks)
{
    for (int round = 0; round < (g_test_slow() ? 400 : 24); round++) {
        bool gentle = round % 2;
        g_autoptr(ScuDocument) document = random_document(128, 64, 12, gentle);
        g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
        assert_agrees(plan, (ScuRect){0, 0, 3, 1}, !gentle);
    }
}

SCU_TEST(with_nothing_but_a_background)
{
    g_autoptr(ScuPlan) plan = scu_plan_new((ScuColor){0.2, 0.4, 1, 0.5});
    assert_agrees(plan, one_tile, false);
}

SCU_TEST(as_deep_as_frames_go)
{
    g_autoptr(ScuTileMap) paint = noise_at(one_tile, 4);
    g_autoptr(ScuPlan) plan = scu_plan_new((ScuColor){1, 1, 1, 1});
    for (int step = 0; step < 2 * (SCU_MAX_FRAMES - 1); step++) {
        int depth = MIN(step, 2 * SCU_MAX_FRAMES - 3 - step);
        ScuBlending how = {depth % 3 ? SCU_BLEND_NORMAL : SCU_BLEND_PASS_THROUGH, .opacity = 0.99F,
                           .fill_opacity = 1};
        scu_plan_add(plan, (ScuStep){SCU_STEP_LAYER, {.opacity = 0.01F, .fill_opacity = 1}, paint});
        scu_plan_add(plan, (ScuStep){step == depth ? SCU_STEP_PUSH : SCU_STEP_POP, how});
    }
    g_assert_cmpuint(compare_with_cpu(shared_gpu(SCU_GL_ES), plan, one_tile).too_far, ==, 0);
}

SCU_TEST(with_a_floating_picture_and_mask)
{
    const struct {
        ScuMatrix matrix;
        bool drawn_by_gpu;
    } cases[] = {
        {{{1, 0, 7, 0, 1, -5, 0, 0, 1}}, true},
        {{{0.956, -0.292, 30.3, 0.292, 0.956, -9.1, 0, 0, 1}}, true},
        {{{2.3, 0.2, -40.2, 0, 1.7, -20.3, 0, 0, 1}}, true},
        {{{0.41, 0.1, 20.2, -0.05, 0.63, 30.1, 0, 0, 1}}, true},
        {{{1.6, 0.1, 3.1, 0.05, 1.5, 2.2, 0.001, 0.0005, 1}}, true},
        {{{0.9, 0, 3.1, 0, 0.9, 2.2, 0.004, 0.001, 1}}, false},
        {{{0.11, 0, 55.2, 0, 0.13, 57.3, 0, 0, 1}}, false},
    };
    ScuRect tiles = {0, 0, 2, 2};
    g_autoptr(ScuTileMap) lifted = noise_at(tiles, 10);
    g_autoptr(ScuTileMap) left = noise_at((ScuRect){0, 0, 2, 1}, 20);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (ScuFilter filter = SCU_FILTER_NEAREST; filter <= SCU_FILTER_LANCZOS; filter++) {
            g_test_message("case %zu, %s", i, scu_filter_names[filter]);
            g_autoptr(ScuFloating) floating =
                scu_floating_new(lifted, (ScuRect){0}, cases[i].matrix, filter, NULL);
            g_autoptr(ScuPlan) plan = scu_plan_new((ScuColor){0.5, 0.6, 0.7, 1});
            ScuBlending how = {SCU_BLEND_MULTIPLY, .opacity = 1, .fill_opacity = 1,
                               .mask_unpainted = 1, .mask_density = i % 2};
            scu_plan_add(plan, (ScuStep){SCU_STEP_LAYER, how, left, .floating = floating,
                                         .floating_mask = floating});

            uint64_t uploads = scu_gpu_stats(shared_gpu(SCU_GL_ES)).uploads;
            /* The pixels that hold a sharper filter's alpha in change from one place to the next.
             */
            assert_agrees(plan, tiles, filter > SCU_FILTER_BILINEAR);
            if (cases[i].drawn_by_gpu && filter != SCU_FILTER_NEAREST)
                g_assert_cmpuint(scu_gpu_stats(shared_gpu(SCU_GL_ES)).uploads, ==, uploads);
        }
    }
}

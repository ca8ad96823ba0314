/* What is said to have changed between two plans, against composing both. */
#include "compose/changes.h"
#include "compose/compose.h"
#include "support/test.h"

/* Across the corner of the largest blocks. */
static const ScuRect area = {-3, -2, 6, 4};

enum { LAYERS = 4 };

typedef struct {
    ScuTileMap *pixels[LAYERS], *mask;
    ScuBlending how[LAYERS], group;
} Stack;

/* The middle two layers are in a group with a mask. */
static ScuPlan *plan_of(const Stack *stack)
{
    ScuPlan *plan = scu_plan_new((ScuColor){1, 1, 1, 1});
    for (int i = 0; i < LAYERS; i++) {
        if (i == 1)
            scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, stack->group, .layer = 9});
        scu_plan_add(plan, (ScuStep){SCU_STEP_LAYER, stack->how[i], stack->pixels[i], .layer = i});
        if (i == 2)
            scu_plan_add(plan,
                         (ScuStep){SCU_STEP_POP, stack->group, .mask = stack->mask, .layer = 9});
    }
    return plan;
}

static Stack stack_ref(Stack stack)
{
    for (int i = 0; i < LAYERS; i++)
        scu_tile_map_ref(stack.pixels[i]);
    scu_tile_map_ref(stack.mask);
    return stack;
}

static void stack_unref(Stack stack)
{
    for (int i = 0; i < LAYERS; i++)
        scu_tile_map_unref(stack.pixels[i]);
    scu_tile_map_unref(stack.mask);
}

/* Gives the most positions that it can have changed. */
static size_t change_at_random(Stack *stack)
{
    int layer = g_test_rand_int_range(0, LAYERS), kind = g_test_rand_int_range(0, 8);
    if (kind >= 2) {
        scu_tile_map_set(kind == 2 ? &stack->mask : &stack->pixels[layer],
                         scu_nth_tile(area, g_test_rand_int_range(0, scu_rect_area(area))),
                         kind == 3 ? NULL : picture_noise_tile(g_test_rand_int()));
        return 1;
    }
    ScuBlending *how = kind == 0 ? &stack->group : &stack->how[layer];
    if (g_test_rand_bit())
        how->opacity = (float)g_test_rand_int_range(0, 5) / 4;
    else
        how->blend = g_test_rand_bit() ? SCU_BLEND_MULTIPLY : SCU_BLEND_NORMAL;
    g_autoptr(GArray) entries = scu_tile_map_list(stack->pixels[layer], area);
    return kind == 0 ? scu_rect_area(area) : entries->len;
}

static bool pictures_differ(const ScuPlan *a, const ScuPlan *b, ScuTilePos pos)
{
    static ScuFloatPixels first, second;
    g_assert_true(scu_compose_tile(a, pos, &first, NULL));
    g_assert_true(scu_compose_tile(b, pos, &second, NULL));
    bool differ = false;
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = 0; i < SCU_TILE_AREA; i++)
            differ |= first.plane[channel][i] != second.plane[channel][i];
    }
    return differ;
}

SCU_TEST(every_changed_tile_is_found_and_few_others)
{
    Stack stack = {
        .group = {.opacity = 1, .fill_opacity = 1, .mask_unpainted = 1, .mask_density = 1}};
    for (int i = 0; i < LAYERS; i++)
        stack.how[i] = SCU_PLAIN_BLENDING;
    for (int round = 0; round < 150; round++) {
        Stack earlier = stack_ref(stack);
        size_t most = change_at_random(&stack);
        g_autoptr(ScuPlan) a = plan_of(&earlier);
        g_autoptr(ScuPlan) b = plan_of(&stack);
        g_autoptr(ScuTileMap) changed = NULL;
        scu_plans_add_changes(&changed, a, b, SCU_ALL_TILES);
        for (size_t i = 0; i < scu_rect_area(area); i++) {
            ScuTilePos pos = scu_nth_tile(area, i);
            g_assert_true(scu_tile_map_get(changed, pos) || !pictures_differ(a, b, pos));
        }
        g_autoptr(GArray) entries = scu_tile_map_list(changed, SCU_ALL_TILES);
        g_assert_cmpuint(entries->len, <=, most);
        stack_unref(earlier);
    }
    stack_unref(stack);
}

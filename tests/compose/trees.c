#include "compose/compose.h"
#include "compose/reference.h"
#include "document/planning.h"
#include "support/test.h"

enum { TILES_WIDE = 4 };

static bool one_in(int count)
{
    return g_test_rand_int_range(0, count) == 0;
}

static double random_strength(void)
{
    return one_in(2) ? 1 : one_in(8) ? 0 : g_test_rand_double();
}

/* Every form of tile that the plan treats in a way of its own. */
static ScuTileMap *random_tiles(void)
{
    ScuTileMap *map = NULL;
    for (ScuTilePos pos = {0, 0}; pos.x < TILES_WIDE; pos.x++) {
        ScuColor color = {g_test_rand_double(), g_test_rand_double(), g_test_rand_double(),
                          random_strength()};
        if (one_in(3)) {
            scu_tile_map_set(&map, pos, picture_noise_tile(g_test_rand_int()));
        } else if (one_in(4)) {
            g_autoptr(ScuTileMap) opaque =
                picture_dense(scu_tile_rect(pos), g_test_rand_int(), true);
            scu_tile_map_add_all(&map, opaque);
        } else if (one_in(2)) {
            scu_tile_map_set(&map, pos, scu_tile_new_uniform(scu_pixel_from_color(color)));
        }
    }
    return map;
}

static void add_random_layers(ScuLayer *group, int depth)
{
    /* Only modes without jumps, where an error below cannot grow without bound. */
    static const ScuBlend modes[] = {SCU_BLEND_NORMAL,  SCU_BLEND_NORMAL,     SCU_BLEND_MULTIPLY,
                                     SCU_BLEND_OVERLAY, SCU_BLEND_DIFFERENCE, SCU_BLEND_LUMINOSITY};
    for (int count = g_test_rand_int_range(0, 6); count > 0; count--) {
        bool is_group = depth < 3 && one_in(3);
        ScuLayer *layer = scu_layer_new(is_group ? SCU_LAYER_GROUP : SCU_LAYER_PAINT, "");
        layer->props.blend = is_group && one_in(2)
                                 ? SCU_BLEND_PASS_THROUGH
                                 : modes[g_test_rand_int_range(0, G_N_ELEMENTS(modes))];
        layer->props.opacity = random_strength();
        layer->props.visible = !one_in(8);
        layer->props.clip = one_in(3);
        if (one_in(3)) {
            layer->props.has_mask = true;
            layer->props.mask_enabled = !one_in(5);
            layer->props.mask_unpainted = one_in(2);
            layer->props.mask_density = random_strength();
            layer->mask = random_tiles();
        }
        if (is_group)
            add_random_layers(layer, depth + 1);
        else
            layer->pixels = random_tiles();
        scu_layer_insert_child(group, -1, layer);
    }
}

static void assert_matches_reference(const ScuDocument *document, int samples)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    SCU_FOR_EACH_TIER(tier) {
        for (ScuTilePos pos = {0, 0}; pos.x < TILES_WIDE; pos.x++) {
            ScuFloatPixels picture;
            g_assert_true(scu_compose_tile(plan, pos, &picture, NULL));
            for (int sample = 0; sample < samples; sample++) {
                int x = pos.x * SCU_TILE_SIDE + g_test_rand_int_range(0, SCU_TILE_SIDE);
                int y = g_test_rand_int_range(0, SCU_TILE_SIDE);
                ScuColor color = scu_float_pixels_color(&picture, scu_index_in_tile(x, y));
                g_assert_cmpfloat(reference_distance((Shade){{color.r, color.g, color.b}, color.a},
                                                     reference_document(document, x, y)),
                                  <, 1.5);
            }
        }
    }
}

SCU_TEST(random_trees_agree_with_the_reference)
{
    for (int round = 0; round < 80; round++) {
        g_autoptr(ScuDocument) document =
            scu_document_new(TILES_WIDE * SCU_TILE_SIDE, SCU_TILE_SIDE, NULL);
        document->canvas.background = (ScuColor){0.9, 0.8, 0.3, one_in(3) ? 0 : random_strength()};
        add_random_layers(document->root, 0);
        g_assert_true(scu_document_settle(document, NULL));
        assert_matches_reference(document, 4);
    }
}

SCU_TEST(the_deepest_tree_with_clipping_at_every_level_composes)
{
    g_autoptr(ScuDocument) document = scu_document_new(SCU_TILE_SIDE, SCU_TILE_SIDE, NULL);
    g_autoptr(ScuTileMap) paint = picture_dense(scu_document_rect(document), 1, false);
    ScuLayer *group = document->root;
    for (int depth = 0; depth <= SCU_MAX_GROUP_DEPTH; depth++) {
        ScuLayer *base = scu_layer_new(SCU_LAYER_PAINT, "");
        base->pixels = scu_tile_map_ref(paint);
        ScuLayer *clipped = depth < SCU_MAX_GROUP_DEPTH ? scu_layer_new(SCU_LAYER_GROUP, "")
                                                        : scu_layer_duplicate(base);
        clipped->props.clip = true;
        clipped->props.blend = depth % 2 ? SCU_BLEND_SCREEN : SCU_BLEND_MULTIPLY;
        scu_layer_insert_child(group, -1, base);
        scu_layer_insert_child(group, -1, clipped);
        group = clipped;
    }
    g_assert_true(scu_document_settle(document, NULL));
    assert_matches_reference(document, 2);
}

static guint ops_at_origin(ScuSession *session)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(test_document(session), SCU_PLAN_PICTURE);
    g_autoptr(GArray) ops = g_array_new(false, false, sizeof(ScuOp));
    scu_plan_resolve(plan, (ScuTilePos){0, 0}, ops);
    return ops->len;
}

SCU_TEST(empty_covered_and_masked_tiles_cost_nothing)
{
    g_autoptr(ScuSession) session = test_session(128, 64);
    test_run(session, "{'op':'layer.fill','color':'#ff000080'}");
    test_run(session, "{'op':'layer.duplicate'}");
    g_assert_cmpuint(ops_at_origin(session), ==, 2);
    test_run(session, "{'op':'layer.add'}");
    picture_put(session, picture_dense((ScuRect){64, 0, 64, 64}, 1, false));
    test_run(session, "{'op':'layer.group'}");
    test_run(session, "{'op':'layer.set','blend':'multiply'}");
    g_assert_cmpuint(ops_at_origin(session), ==, 2);
    test_run(session, "{'op':'layer.add'}");
    picture_put(session, picture_dense((ScuRect){0, 0, 64, 64}, 2, true));
    g_assert_cmpuint(ops_at_origin(session), ==, 1);
    test_run(session, "{'op':'mask.add','hide':true}");
    g_assert_cmpuint(ops_at_origin(session), ==, 2);
}

SCU_TEST(a_clipped_layer_keeps_its_bases_alpha)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    test_run(session, "{'op':'layer.fill','color':[0,0,1,0.5]}");
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'layer.set','clip':true}");
    assert_color_near(test_pixel(session, "canvas", 1, 1), 1, 0, 0, 0.5, 1e-6);
    test_run(session, "{'op':'layer.set','layer':'Layer 1','visible':false}");
    assert_color_near(test_pixel(session, "canvas", 1, 1), 0, 0, 0, 0, 0);
}

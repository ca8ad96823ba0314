#include "gpu/stacks.h"

#include "support/pictures.h"

static bool one_in(int chances)
{
    return g_test_rand_int_range(0, chances) == 0;
}

static ScuColor random_color(void)
{
    return (ScuColor){g_test_rand_double(), g_test_rand_double(), g_test_rand_double(),
                      one_in(3) ? 1 : g_test_rand_double()};
}

ScuTileMap *random_paint(ScuRect pixels)
{
    ScuTileMap *map = NULL;
    ScuRect tiles = scu_tiles_touching(pixels);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        if (one_in(4))
            continue;
        if (one_in(5)) {
            scu_tile_map_set(&map, pos, scu_tile_new_uniform(scu_pixel_from_color(random_color())));
        } else if (one_in(2)) {
            scu_tile_map_set(&map, pos, picture_noise_tile(g_test_rand_int()));
        } else {
            g_autoptr(ScuTileMap) wash =
                picture_dense(scu_tile_rect(pos), g_test_rand_int(), one_in(8));
            scu_tile_map_add_all(&map, wash);
        }
    }
    return map;
}

void randomize_layer(ScuLayer *layer, ScuRect pixels, bool gentle)
{
    static const ScuBlend gentle_modes[] = {SCU_BLEND_MULTIPLY,   SCU_BLEND_SCREEN,
                                            SCU_BLEND_OVERLAY,    SCU_BLEND_DARKEN,
                                            SCU_BLEND_DIFFERENCE, SCU_BLEND_ADD};
    ScuLayerProps *props = &layer->props;
    if (layer->children && one_in(3))
        props->blend = SCU_BLEND_PASS_THROUGH;
    else if (one_in(2))
        props->blend = SCU_BLEND_NORMAL;
    else if (gentle)
        props->blend = gentle_modes[g_test_rand_int_range(0, G_N_ELEMENTS(gentle_modes))];
    else
        props->blend = g_test_rand_int_range(0, SCU_BLEND_FORMULA_COUNT);
    props->opacity = one_in(2) ? 1 : g_test_rand_double();
    props->fill_opacity = one_in(5) ? g_test_rand_double() : 1;
    props->clip = one_in(6);
    props->visible = !one_in(12);
    props->has_mask = one_in(4);
    props->mask_unpainted = !one_in(3);
    props->mask_density = one_in(3) ? g_test_rand_double() : 1;
    scu_tile_map_replace(&layer->mask, props->has_mask ? random_paint(pixels) : NULL);
}

static void fill_group(ScuLayer *group, ScuRect pixels, int layers, bool gentle)
{
    while (layers > 0) {
        int inside = one_in(5) ? g_test_rand_int_range(0, layers) : 0;
        ScuLayer *layer = scu_layer_new(inside ? SCU_LAYER_GROUP : SCU_LAYER_PAINT, "Layer");
        if (inside)
            fill_group(layer, pixels, inside, gentle);
        else
            layer->pixels = random_paint(pixels);
        randomize_layer(layer, pixels, gentle);
        scu_layer_insert_child(group, -1, layer);
        layers -= inside + 1;
    }
}

ScuDocument *random_document(int width, int height, int layers, bool gentle)
{
    ScuDocument *draft = scu_document_new(width, height, NULL);
    if (!one_in(3))
        draft->canvas.background = random_color();
    fill_group(draft->root, scu_document_rect(draft), layers, gentle);
    g_assert_true(scu_document_settle(draft, NULL));
    return draft;
}

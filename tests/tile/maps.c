#include "support/test.h"

enum { SIDE = 24 };

/* A plain grid is the model. Its cells spread over every level of the map, on both sides of 0. */
typedef struct {
    ScuTile *cells[SIDE][SIDE];
} Model;

static ScuTilePos pos_of(int column, int row)
{
    return (ScuTilePos){(column - 12) * ABS(column - 12) * 113, row - 12};
}

static void scribble(ScuTileMap **map, Model *model, int count)
{
    while (count-- > 0) {
        int column = g_test_rand_int_range(0, SIDE);
        int row = g_test_rand_int_range(0, SIDE);
        ScuTile *tile = scu_tile_new_uniform((ScuPixel){{0, 0, 0, g_test_rand_int_range(0, 3)}});
        scu_tile_map_set(map, pos_of(column, row), tile);
        model->cells[row][column] = tile;
    }
}

static void assert_matches(const ScuTileMap *map, const Model *model)
{
    guint count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        g_assert_true(scu_tile_map_get(map, pos_of(i % SIDE, i / SIDE)) ==
                      model->cells[i / SIDE][i % SIDE]);
        count += model->cells[i / SIDE][i % SIDE] != NULL;
    }
    g_autoptr(GArray) entries = scu_tile_map_list(map, SCU_ALL_TILES);
    g_assert_cmpuint(entries->len, ==, count);
}

SCU_TEST(a_copy_is_untouched_by_changes_and_differences_rebuild_it)
{
    g_autoptr(ScuTileMap) map = NULL;
    Model model = {0};
    for (int round = 0; round < 50; round++) {
        g_autoptr(ScuTileMap) earlier = scu_tile_map_ref(map);
        Model earlier_model = model;
        scribble(&map, &model, g_test_rand_int_range(1, 60));
        assert_matches(map, &model);
        assert_matches(earlier, &earlier_model);

        g_autoptr(ScuTileMap) gained = scu_tile_map_without(map, earlier);
        g_autoptr(ScuTileMap) lost = scu_tile_map_without(earlier, map);
        scu_tile_map_remove_all(&earlier, lost);
        scu_tile_map_add_all(&earlier, gained);
        assert_matches(earlier, &model);
    }
}

SCU_TEST(revisions_change_only_above_a_changed_tile)
{
    g_autoptr(ScuTileMap) map = picture_dense((ScuRect){0, 0, 1024, 64}, 1, false);
    ScuTilePos near = {0, 0};
    ScuTilePos far = {15, 0};
    uint64_t whole = scu_tile_map_revision(map);
    uint64_t near_block = scu_tile_map_block_revision(map, near, 1);
    uint64_t far_block = scu_tile_map_block_revision(map, far, 1);
    scu_tile_map_set(&map, (ScuTilePos){1, 0}, NULL);
    g_assert_cmpuint(scu_tile_map_revision(map), !=, whole);
    g_assert_cmpuint(scu_tile_map_block_revision(map, near, 1), !=, near_block);
    g_assert_cmpuint(scu_tile_map_block_revision(map, far, 1), ==, far_block);
}

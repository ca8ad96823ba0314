/* Box filtering, against sums over every pixel. */
#include "compose/shrink.h"
#include "support/test.h"

enum { CELLS = 12 };

static const ScuRect tiles = {-1, -1, 3, 3};

static ScuShrinkAxis random_axis(void)
{
    ScuShrinkAxis axis = {g_test_rand_double_range(-60, 0), g_test_rand_double_range(1, 10), CELLS};
    if (g_test_rand_bit())
        axis = scu_shrink_axis(-3, CELLS, g_test_rand_int_range(0, 4), 0, 0);
    axis.low = floor(axis.start + axis.step / 2);
    axis.high = ceil(axis.start + axis.step * g_test_rand_double_range(CELLS - 3, CELLS + 1));
    return axis;
}

static double share_of(ScuShrinkAxis axis, int cell, int pixel)
{
    double from = fmax(axis.start + cell * axis.step, axis.low);
    double to = fmin(axis.start + (cell + 1) * axis.step, axis.high);
    if (from > axis.high - 1)
        return pixel == axis.high - 1;
    return fmax(fmin(to, pixel + 1) - fmax(from, pixel), 0) / (to - from);
}

static void check_cell(const ScuShrink *shrink, const ScuTileMap *map, int column, int row)
{
    double mean[SCU_CHANNELS] = {0};
    for (int y = (int)shrink->y.low; y < shrink->y.high; y++) {
        double down = share_of(shrink->y, row, y);
        for (int x = (int)shrink->x.low; down > 0 && x < shrink->x.high; x++) {
            double share = down * share_of(shrink->x, column, x);
            for (int channel = 0; share > 0 && channel < SCU_CHANNELS; channel++)
                mean[channel] += share * picture_pixel(map, x, y).channel[channel];
        }
    }
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        g_assert_cmpfloat_with_epsilon(shrink->cells[row * CELLS + column][channel], mean[channel],
                                       0.1);
}

SCU_TEST(a_cell_is_the_mean_of_what_it_covers)
{
    g_autoptr(ScuTileMap) map = NULL;
    for (size_t i = 0; i < scu_rect_area(tiles); i++)
        scu_tile_map_set(&map, scu_nth_tile(tiles, i), picture_noise_tile(i));
    SCU_FOR_EACH_TIER(tier) {
        for (int round = 0; round < 12; round++) {
            ScuQuad cells[CELLS * CELLS] = {0};
            ScuShrink shrink = {cells, CELLS, random_axis(), random_axis()};
            for (size_t i = 0; i < scu_rect_area(tiles); i++) {
                ScuTile *tile = scu_tile_map_get(map, scu_nth_tile(tiles, i));
                scu_shrink_add(&shrink, scu_nth_tile(tiles, i), scu_tile_pin(tile, NULL));
                scu_tile_unpin(tile);
            }
            for (int i = 0; i < CELLS * CELLS; i++)
                check_cell(&shrink, map, i % CELLS, i / CELLS);
        }
    }
}

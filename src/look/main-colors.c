/* Pixels are counted into a coarse grid of colours. The fullest cell then gathers its neighbours,
 * and so on with what is left. */
#include "look/main-colors.h"

#include <math.h>

enum { BITS = 4, CELLS = 1 << 3 * BITS, MOST = 8 };

static const double alike = 0.16;
static const double least_share = 0.005;

/* Sums, so that a cell's colour is the mean of its pixels and not the cell's centre. */
typedef struct {
    double r, g, b, weight;
} Cell;

static ScuColor mean_of(Cell cell)
{
    return (ScuColor){cell.r / cell.weight, cell.g / cell.weight, cell.b / cell.weight, 1};
}

static Cell sum_of(Cell a, Cell b)
{
    return (Cell){a.r + b.r, a.g + b.g, a.b + b.b, a.weight + b.weight};
}

static Cell take_fullest(Cell cells[CELLS])
{
    Cell fullest = {0};
    for (int i = 0; i < CELLS; i++) {
        if (cells[i].weight > fullest.weight)
            fullest = cells[i];
    }
    Cell gathered = {0};
    for (int i = 0; i < CELLS; i++) {
        if (cells[i].weight == 0)
            continue;
        ScuColor own = mean_of(cells[i]);
        ScuColor centre = mean_of(fullest);
        if (hypot(hypot(own.r - centre.r, own.g - centre.g), own.b - centre.b) < alike) {
            gathered = sum_of(gathered, cells[i]);
            cells[i] = (Cell){0};
        }
    }
    return gathered;
}

static int by_falling_share(const void *a, const void *b)
{
    double difference = ((const ScuMainColor *)b)->share - ((const ScuMainColor *)a)->share;
    return (difference > 0) - (difference < 0);
}

GArray *scu_main_colors(const uint8_t *pixels, size_t count)
{
    g_autofree Cell *cells = g_new0(Cell, CELLS);
    for (const uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        int index = 0;
        for (int channel = 0; channel < 3; channel++)
            index = index << BITS | pixel[channel] >> (8 - BITS);
        double weight = pixel[3] / 255.0 / (double)count;
        cells[index] = sum_of(cells[index], (Cell){pixel[0] * weight / 255, pixel[1] * weight / 255,
                                                   pixel[2] * weight / 255, weight});
    }

    GArray *colors = g_array_new(false, false, sizeof(ScuMainColor));
    for (int i = 0; i < 2 * MOST; i++) {
        Cell gathered = take_fullest(cells);
        if (gathered.weight >= least_share)
            g_array_append_vals(colors, &(ScuMainColor){mean_of(gathered), gathered.weight}, 1);
    }
    g_array_sort(colors, by_falling_share);
    return g_array_set_size(colors, MIN(colors->len, MOST));
}

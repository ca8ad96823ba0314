#include "paper/height-map.h"

#include <math.h>

ScuHeightMap *scu_height_map_new(int width, int height)
{
    ScuHeightMap *map = g_malloc0(sizeof *map + (size_t)width * height * sizeof *map->values);
    map->width = width;
    map->height = height;
    return map;
}

static float *row_of(const ScuHeightMap *map, int y)
{
    return (float *)map->values + (size_t)y * map->width;
}

static void add_row(float *to, const float *from, float weight, int width)
{
#pragma omp simd
    for (int x = 0; x < width; x++)
        to[x] += weight * from[x];
}

/* Takes the map. Filters run down the columns, where they take whole rows at a time. */
static ScuHeightMap *transposed(ScuHeightMap *taken)
{
    enum { BLOCK = 16 };
    g_autoptr(ScuHeightMap) map = taken;
    ScuHeightMap *made = scu_height_map_new(map->height, map->width);
    for (int top = 0; top < map->height; top += BLOCK) {
        for (int x = 0; x < map->width; x++) {
            for (int y = top; y < MIN(top + BLOCK, map->height); y++)
                row_of(made, x)[y] = row_of(map, y)[x];
        }
    }
    return made;
}

static double catmull_rom(double distance)
{
    double d = fabs(distance);
    return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2;
}

static ScuHeightMap *stretched(const ScuHeightMap *map, double scale, int height)
{
    ScuHeightMap *made = scu_height_map_new(map->width, height);
    double spread = fmax(1 / scale, 1);
    for (int y = 0; y < height; y++) {
        double center = (y + 0.5) / scale - 0.5;
        for (int from = (int)ceil(center - 2 * spread); from < center + 2 * spread; from++) {
            int wrapped = (from % map->height + map->height) % map->height;
            add_row(row_of(made, y), row_of(map, wrapped),
                    (float)(catmull_rom((from - center) / spread) / spread), map->width);
        }
    }
    return made;
}

ScuHeightMap *scu_height_map_scaled(const ScuHeightMap *map, double scale, int width, int height)
{
    g_autoptr(ScuHeightMap) taller = transposed(stretched(map, scale, height));
    return transposed(stretched(taller, scale, width));
}

/* Each row is the mean of those within the radius, of which there are fewer near the ends. */
static ScuHeightMap *averaged(const ScuHeightMap *map, int radius)
{
    ScuHeightMap *made = scu_height_map_new(map->width, map->height);
    g_autofree float *sums = g_new0(float, map->width);
    for (int y = 0, first = 0, end = 0; y < map->height; y++) {
        for (; end < MIN(y + radius + 1, map->height); end++)
            add_row(sums, row_of(map, end), 1, map->width);
        for (; first < y - radius; first++)
            add_row(sums, row_of(map, first), -1, map->width);
        add_row(row_of(made, y), sums, 1 / (float)(end - first), map->width);
    }
    return made;
}

void scu_height_map_level(ScuHeightMap *map, int radius)
{
    g_autoptr(ScuHeightMap) down = transposed(averaged(map, radius));
    g_autoptr(ScuHeightMap) mean = transposed(averaged(down, radius));
    add_row(map->values, mean->values, -1, map->width * map->height);
}

void scu_height_map_rank(ScuHeightMap *map, float (*shape)(float rank))
{
    enum { LEVELS = 4096 };
    int area = map->width * map->height;
    float least = INFINITY, most = -INFINITY;
    for (int i = 0; i < area; i++) {
        least = MIN(least, map->values[i]);
        most = MAX(most, map->values[i]);
    }
    /* Rounding errors are no texture. */
    float levels_a_unit = most - least > 1e-3F ? (LEVELS - 1) / (most - least) : 0;
    int counts[LEVELS] = {0};
    for (int i = 0; i < area; i++)
        counts[(int)((map->values[i] - least) * levels_a_unit)]++;
    float shaped[LEVELS];
    for (int level = 0, below = 0; level < LEVELS; below += counts[level++])
        shaped[level] = shape(((float)below + (float)counts[level] / 2) / (float)area);
    for (int i = 0; i < area; i++)
        map->values[i] = shaped[(int)((map->values[i] - least) * levels_a_unit)];
}

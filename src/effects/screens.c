#include "effects/screens.h"

#include "base/mix.h"

#include <stdlib.h>

enum { WIDEST_PITCH = 256, NOISE_SIDE = 320, FEWEST_GRAINS = 4, CACHED_SCREENS = 8 };

ScuLattice scu_lattice_near(ScuScreenKind kind, double pitch, double angle)
{
    pitch = MIN(pitch, WIDEST_PITCH);
    if (kind == SCU_SCREEN_NOISE)
        return (ScuLattice){kind, (int)lround(pitch / 2) + 1};
    angle *= G_PI / 180;
    return (ScuLattice){kind, (int)lround(pitch * cos(angle)), (int)lround(-pitch * sin(angle))};
}

double scu_lattice_pitch(ScuLattice lattice)
{
    return hypot(lattice.across, lattice.down);
}

double scu_lattice_angle(ScuLattice lattice)
{
    return atan2(-lattice.down, lattice.across) * 180 / G_PI;
}

static int wrapped(int64_t value, int period)
{
    return (int)((value % period + period) % period);
}

/* Where a pixel lies from the nearest dot, along the rows and across them, times the pitch. */
typedef struct {
    int64_t along, across;
} Place;

static int cell_area(ScuLattice lattice)
{
    return lattice.across * lattice.across + lattice.down * lattice.down;
}

static Place place_in_cell(ScuLattice lattice, int64_t x, int64_t y)
{
    int area = cell_area(lattice), half = area / 2;
    return (Place){wrapped(lattice.across * x + lattice.down * y + half, area) - half,
                   wrapped(lattice.across * y - lattice.down * x + half, area) - half};
}

static int common_divisor(int a, int b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static ScuHalftone measure_brick(ScuLattice lattice)
{
    if (lattice.kind == SCU_SCREEN_NOISE) {
        int side = MAX(NOISE_SIDE / lattice.across, FEWEST_GRAINS) * lattice.across;
        return (ScuHalftone){lattice, side, side};
    }
    int height = common_divisor(abs(lattice.across), abs(lattice.down));
    for (int shift = 0;; shift++) {
        Place place = place_in_cell(lattice, shift, height);
        if (place.along == 0 && place.across == 0)
            return (ScuHalftone){lattice, cell_area(lattice) / height, height, shift};
    }
}

/* One grain of random size lies somewhere in each square of a grid, so that they form no clouds. */
static double distance_to_grain(const ScuHalftone *brick, int x, int y)
{
    int size = brick->lattice.across, count = brick->width / size;
    double nearest = INFINITY;
    for (int row = y / size - 1; row <= y / size + 1; row++) {
        for (int column = x / size - 1; column <= x / size + 1; column++) {
            uint64_t chance = scu_mix(scu_mix(1, wrapped(row, count)), wrapped(column, count));
            double dx = (column + (uint16_t)chance / 65536.0) * size - x;
            double dy = (row + (uint16_t)(chance >> 16) / 65536.0) * size - y;
            double smallness = 1 + 2 * (uint16_t)(chance >> 32) / 65536.0;
            nearest = fmin(nearest, (dx * dx + dy * dy) * smallness);
        }
    }
    return nearest;
}

/* Lower values are inked first. Only the pixels along a line are equal, which keeps it straight. */
static double spot_function(const ScuHalftone *brick, int x, int y)
{
    if (brick->lattice.kind == SCU_SCREEN_NOISE)
        return distance_to_grain(brick, x, y);
    Place place = place_in_cell(brick->lattice, x, y);
    if (brick->lattice.kind == SCU_SCREEN_LINES)
        return fabs((double)place.across + 0.25);
    return (double)(place.along * place.along + place.across * place.across);
}

typedef struct {
    double value;
    int index;
} Spot;

static int compare_spots(const void *first, const void *second)
{
    const Spot *a = first, *b = second;
    return a->value != b->value ? (a->value > b->value) - (a->value < b->value)
                                : a->index - b->index;
}

static ScuHalftone *make_screen(ScuLattice lattice)
{
    ScuHalftone brick = measure_brick(lattice);
    int count = brick.width * brick.height, stride = brick.width + SCU_TILE_SIDE;
    g_autofree Spot *spots = g_new(Spot, count);
    for (int i = 0; i < count; i++) {
        int x = i % brick.width, y = i / brick.width;
        spots[i] = (Spot){spot_function(&brick, x, y), y * stride + x};
    }
    qsort(spots, count, sizeof *spots, compare_spots);

    ScuHalftone *screen =
        g_atomic_rc_box_alloc(sizeof brick + sizeof(float) * stride * brick.height);
    *screen = brick;
    int equals = lattice.kind == SCU_SCREEN_LINES ? brick.height : 1;
    screen->levels = count / equals;
    for (int i = 0; i < count; i++) {
        int rank = i / equals;
        screen->ranks[spots[i].index] = (float)rank;
    }
    for (float *row = screen->ranks; row < screen->ranks + stride * brick.height; row += stride) {
        for (int x = brick.width; x < stride; x++)
            row[x] = row[x - brick.width];
    }
    return screen;
}

ScuHalftone *scu_halftone_get(ScuLattice lattice)
{
    static GMutex lock;
    static ScuHalftone *cached[CACHED_SCREENS];
    static int oldest;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (int i = 0; i < CACHED_SCREENS; i++) {
        if (cached[i] && memcmp(&cached[i]->lattice, &lattice, sizeof lattice) == 0)
            return g_atomic_rc_box_acquire(cached[i]);
    }
    ScuHalftone **slot = &cached[oldest];
    oldest = (oldest + 1) % CACHED_SCREENS;
    g_clear_pointer(slot, scu_halftone_unref);
    *slot = make_screen(lattice);
    return g_atomic_rc_box_acquire(*slot);
}

void scu_halftone_unref(ScuHalftone *screen)
{
    g_atomic_rc_box_release(screen);
}

const float *scu_halftone_row(const ScuHalftone *screen, int x, int y)
{
    int row = wrapped(y, screen->height);
    int64_t bricks_down = (y - row) / screen->height;
    return screen->ranks + row * (screen->width + SCU_TILE_SIDE) +
           wrapped(x - bricks_down * screen->shift, screen->width);
}

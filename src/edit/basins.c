/* The page is worked in bands, a tile high, each by itself on any core. A band keeps its basins as
 * runs, so the pixels of only a few are ever in memory. Basins that a band's edge has cut apart are
 * joined again like any others that hardly rise above their door. */
#include "edit/basins.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "edit/basin-kernels.h"
#include "edit/disjoint-sets.h"

enum { BAND_HEIGHT = SCU_TILE_SIDE, MARGIN = 16, CELL = SCU_CLEARANCE_SLACK };

typedef struct {
    int height;
    GArray *runs;                     /* of ScuRoomRun */
    guint first_run[BAND_HEIGHT + 1]; /* of each row */
    float *clearances;                /* one for each cell */

    /* While the rooms are being found. */
    float *from_above, *from_below; /* count_down() at the rows just outside it */
    float *top, *bottom;            /* its outermost rows' clearance */
    GArray *peaks, *doors;
    uint32_t first_basin;
} Band;

struct ScuRooms {
    int width, height, padded_width;
    int band_count;
    Band *bands;
    GArray *peaks, *doors;
};

/* A worker's buffers. In the first two, a margin and a row of very low ground lie all round. */
typedef struct {
    float *clearance;
    int32_t *labels;
    float *up, *squares;
    uint64_t *paper;
} Scratch;

typedef struct {
    ScuRooms *rooms;
    ScuBitmap *paper;
    int stride;
    Scratch scratch[SCU_MAX_THREADS];
} Search;

static void clear_search(Search *search)
{
    for (int i = 0; i < SCU_MAX_THREADS; i++) {
        Scratch *scratch = &search->scratch[i];
        g_free(scratch->clearance);
        g_free(scratch->labels);
        g_free(scratch->up);
        g_free(scratch->squares);
        g_free(scratch->paper);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

static void end_search_in(Band *band)
{
    g_clear_pointer(&band->from_above, g_free);
    g_clear_pointer(&band->from_below, g_free);
    g_clear_pointer(&band->top, g_free);
    g_clear_pointer(&band->bottom, g_free);
    g_clear_pointer(&band->peaks, g_array_unref);
    g_clear_pointer(&band->doors, g_array_unref);
}

void scu_rooms_free(ScuRooms *rooms)
{
    for (Band *band = rooms->bands; band < rooms->bands + rooms->band_count; band++) {
        end_search_in(band);
        g_clear_pointer(&band->runs, g_array_unref);
        g_free(band->clearances);
    }
    g_free(rooms->bands);
    g_array_unref(rooms->peaks);
    g_array_unref(rooms->doors);
    g_free(rooms);
}

/* Clearance */

static const float lowest_ground = -4 * SCU_MOST_CLEARANCE;

static Scratch *own_scratch(Search *search)
{
    Scratch *scratch = &search->scratch[scu_worker()];
    if (scratch->clearance)
        return scratch;
    size_t width = search->rooms->padded_width;
    size_t area = (size_t)search->stride * (BAND_HEIGHT + 2) + MARGIN;
    *scratch =
        (Scratch){g_new(float, area), g_new(int32_t, area), g_new(float, width *BAND_HEIGHT),
                  g_new(float, width + 2 * (size_t)SCU_MOST_CLEARANCE), g_new(uint64_t, width)};
    for (size_t i = 0; i < area; i++)
        scratch->clearance[i] = lowest_ground;
    return scratch;
}

static int row_start(const Search *search, int y)
{
    return (y + 1) * search->stride + MARGIN;
}

/* Gives the words of row y at y * (width / 64). */
static void read_paper(const Search *search, int band, uint64_t *paper)
{
    int columns = search->rooms->padded_width / SCU_TILE_SIDE;
    for (int x = 0; x < columns; x++) {
        const ScuBits *bits = scu_bitmap_get(search->paper, (ScuTilePos){x, band});
        for (int y = 0; y < BAND_HEIGHT; y++)
            paper[y * columns + x] = bits->row[y];
    }
}

static bool work_out_paper(void *context, size_t band, G_GNUC_UNUSED GError **error)
{
    read_paper(context, (int)band, own_scratch(context)->paper);
    return true;
}

/* Carries each column's distance through the whole page, downwards for 0 and upwards for 1. */
static void carry_distances(void *context, size_t upwards)
{
    Search *search = context;
    const ScuRooms *rooms = search->rooms;
    int width = rooms->padded_width;
    uint64_t *paper = own_scratch(search)->paper;
    g_autofree float *distances = g_new(float, width);
    for (int i = 0; i < rooms->band_count; i++) {
        int index = upwards ? rooms->band_count - 1 - i : i;
        Band *band = &rooms->bands[index];
        read_paper(search, index, paper);
        for (int step = 0; step < band->height; step++) {
            const uint64_t *row = paper + (upwards ? band->height - 1 - step : step) * (width / 64);
            for (int x = 0; i + step == 0 && x < width; x++)
                distances[x] = row[x / 64] >> x % 64 & 1 ? SCU_MOST_CLEARANCE : -SCU_MOST_CLEARANCE;
            if (step == 0)
                *(upwards ? &band->from_below : &band->from_above) =
                    g_memdup2(distances, width * sizeof(float));
            SCU_KERNELS(scu_basin_kernels)->count_down(distances, distances, row, width);
        }
    }
}

static void measure_band(const Search *search, int index, const Scratch *scratch)
{
    const ScuBasinKernels *kernels = SCU_KERNELS(scu_basin_kernels);
    const ScuRooms *rooms = search->rooms;
    Band *band = &rooms->bands[index];
    int width = rooms->padded_width;
    read_paper(search, index, scratch->paper);
    for (int y = 0; y < band->height; y++)
        kernels->count_down(scratch->up + y * width,
                            y > 0 ? scratch->up + (y - 1) * width : band->from_above,
                            scratch->paper + y * (width / 64), width);
    for (int x = 0; x < width; x++)
        scratch->clearance[row_start(search, band->height) + x] = lowest_ground;
    for (int y = band->height - 1; y >= 0; y--) {
        float *row = scratch->clearance + row_start(search, y);
        kernels->count_down(band->from_below, band->from_below, scratch->paper + y * (width / 64),
                            width);
        kernels->measure(row, scratch->up + y * width, band->from_below, scratch->squares,
                         rooms->width, width);
        for (int x = rooms->width; x < width; x++)
            row[x] = lowest_ground;
    }
}

static void keep_clearances(const Search *search, Band *band, const float *clearance)
{
    int width = search->rooms->width;
    int columns = search->rooms->padded_width / CELL;
    band->clearances = g_new(float, (size_t)columns *(BAND_HEIGHT / CELL));
    for (int y = 0; y < band->height; y += CELL) {
        const float *row = clearance + row_start(search, MIN(y + CELL / 2, band->height - 1));
        for (int x = 0; x < width; x += CELL)
            band->clearances[y / CELL * columns + x / CELL] = row[MIN(x + CELL / 2, width - 1)];
    }
    band->top = g_memdup2(clearance + row_start(search, 0), width * sizeof(float));
    band->bottom =
        g_memdup2(clearance + row_start(search, band->height - 1), width * sizeof(float));
}

/* Basins */

/* A label that is not negative is the index of the next pixel up. It ends as ~basin. */
static void label_basins(const Search *search, const Band *band, const Scratch *scratch)
{
    int32_t *labels = scratch->labels;
    for (int y = 0; y < band->height; y++) {
        int start = row_start(search, y);
        SCU_KERNELS(scu_basin_kernels)
            ->climb(labels + start, scratch->clearance + start, start, search->stride,
                    search->rooms->padded_width);
    }
    for (int y = 0; y < band->height; y++) {
        for (int at = row_start(search, y), end = at + search->rooms->width; at < end; at++) {
            int top = at;
            while (labels[top] >= 0 && labels[top] != top)
                top = labels[top];
            if (labels[top] == top) {
                labels[top] = ~(int32_t)band->peaks->len;
                g_array_append_val(band->peaks, scratch->clearance[top]);
            }
            for (int step = at, next; (next = labels[step]) >= 0; step = next)
                labels[step] = labels[top];
        }
    }
}

/* A border is met many times in a row, so its last door is remembered by a hash of its basins. */
typedef struct {
    GArray *doors;
    guint recent[1 << 12]; /* from 1 */
} DoorList;

static void add_door(DoorList *list, uint32_t a, uint32_t b, float clearance)
{
    ScuDoor door = {MIN(a, b), MAX(a, b), clearance};
    guint *place = &list->recent[(door.a * 0x9e3779b1U + door.b * 0x85ebca6bU) >> 20];
    ScuDoor *known = *place ? &g_array_index(list->doors, ScuDoor, *place - 1) : NULL;
    if (known && known->a == door.a && known->b == door.b)
        known->clearance = MAX(known->clearance, clearance);
    else
        *place = g_array_append_val(list->doors, door)->len;
}

static void list_runs_and_doors(const Search *search, Band *band, const Scratch *scratch)
{
    g_autofree DoorList *list = g_new0(DoorList, 1);
    list->doors = band->doors;
    int width = search->rooms->width, stride = search->stride;
    for (int y = 0; y < band->height; y++) {
        const int32_t *labels = scratch->labels + row_start(search, y);
        const float *heights = scratch->clearance + row_start(search, y);
        for (int x = 0; x < width; x++) {
            if (y > 0 && labels[x] != labels[x - stride])
                add_door(list, ~labels[x], ~labels[x - stride],
                         MIN(heights[x], heights[x - stride]));
            if (x + 1 < width && labels[x] == labels[x + 1])
                continue;
            g_array_append_vals(band->runs, &(ScuRoomRun){~labels[x], x + 1}, 1);
            if (x + 1 < width)
                add_door(list, ~labels[x], ~labels[x + 1], MIN(heights[x], heights[x + 1]));
        }
        band->first_run[y + 1] = band->runs->len;
    }
}

/* Numbers the sets in order, in place of their leaders, and leaves their peaks and outer doors. */
static void renumber(uint32_t *sets, GArray *peaks, GArray *doors)
{
    float *heights = (float *)peaks->data;
    g_autofree uint32_t *numbers = g_new(uint32_t, peaks->len);
    uint32_t count = 0;
    for (uint32_t i = 0; i < peaks->len; i++) {
        sets[i] = scu_sets_leader(sets, i);
        if (sets[i] == i)
            heights[numbers[i] = count++] = heights[i];
    }
    for (uint32_t i = 0; i < peaks->len; i++)
        sets[i] = numbers[sets[i]];
    g_array_set_size(peaks, count);

    g_autofree DoorList *outer = g_new0(DoorList, 1);
    g_autoptr(GArray) all = g_array_copy(doors);
    outer->doors = g_array_set_size(doors, 0);
    for (guint i = 0; i < all->len; i++) {
        ScuDoor door = g_array_index(all, ScuDoor, i);
        if (sets[door.a] != sets[door.b])
            add_door(outer, sets[door.a], sets[door.b], door.clearance);
    }
}

/* Gives the runs their new numbers, and joins those that then have the same. */
static void relabel_runs(Band *band, const uint32_t *numbers)
{
    ScuRoomRun *runs = (ScuRoomRun *)band->runs->data;
    guint kept = 0;
    for (guint y = 0, i = 0; y < (guint)band->height; y++) {
        guint first = kept;
        for (; i < band->first_run[y + 1]; i++) {
            ScuRoomRun run = {numbers[runs[i].room], runs[i].end};
            kept -= kept > first && runs[kept - 1].room == run.room;
            runs[kept++] = run;
        }
        band->first_run[y + 1] = kept;
    }
    GArray *fitted = g_array_sized_new(false, false, sizeof *runs, kept);
    g_array_append_vals(fitted, runs, kept);
    g_array_unref(band->runs);
    band->runs = fitted;
}

/* Joins basins across each door, in order, unless both rise above it by a share and a bit more. */
static uint32_t *join_shallow(GArray *peaks, GArray *doors, float share, float bit)
{
    uint32_t *sets = scu_sets_new(peaks->len);
    const float *heights = (float *)peaks->data;
    for (guint i = 0; i < doors->len; i++) {
        ScuDoor door = g_array_index(doors, ScuDoor, i);
        uint32_t a = scu_sets_leader(sets, door.a), b = scu_sets_leader(sets, door.b);
        float rise = MIN(heights[a], heights[b]) - door.clearance;
        if (a != b && rise < (door.clearance > 0 ? share * door.clearance + bit : 0.5F))
            scu_sets_join(sets, heights, a, b);
    }
    renumber(sets, peaks, doors);
    return sets;
}

static bool search_band(void *context, size_t index, G_GNUC_UNUSED GError **error)
{
    Search *search = context;
    Band *band = &search->rooms->bands[index];
    const Scratch *scratch = own_scratch(search);
    band->runs = g_array_new(false, false, sizeof(ScuRoomRun));
    band->peaks = g_array_new(false, false, sizeof(float));
    band->doors = g_array_new(false, false, sizeof(ScuDoor));
    measure_band(search, (int)index, scratch);
    keep_clearances(search, band, scratch->clearance);
    label_basins(search, band, scratch);
    list_runs_and_doors(search, band, scratch);
    /* Most basins are only the stairs of a ridge, which need no order. */
    g_autofree uint32_t *numbers = join_shallow(band->peaks, band->doors, 0, 0.25F);
    relabel_runs(band, numbers);
    return true;
}

/* Rooms */

static void add_doors_between(const Band *above, const Band *below, int width, GArray *doors)
{
    g_autofree DoorList *list = g_new0(DoorList, 1);
    list->doors = doors;
    const ScuRoomRun *upper =
        &g_array_index(above->runs, ScuRoomRun, above->first_run[above->height - 1]);
    const ScuRoomRun *lower = (ScuRoomRun *)below->runs->data;
    for (int x = 0; x < width; x++) {
        upper += x == upper->end;
        lower += x == lower->end;
        add_door(list, above->first_basin + upper->room, below->first_basin + lower->room,
                 MIN(above->bottom[x], below->top[x]));
    }
}

static int widest_first(const void *a, const void *b)
{
    float first = ((const ScuDoor *)a)->clearance, second = ((const ScuDoor *)b)->clearance;
    return (first < second) - (first > second);
}

typedef struct {
    Band *bands;
    const uint32_t *numbers;
} Relabeling;

static void relabel_band(void *context, size_t index)
{
    const Relabeling *relabeling = context;
    Band *band = &relabeling->bands[index];
    relabel_runs(band, relabeling->numbers + band->first_basin);
    end_search_in(band);
}

static void join_bands(ScuRooms *rooms)
{
    for (Band *band = rooms->bands; band < rooms->bands + rooms->band_count; band++) {
        band->first_basin = rooms->peaks->len;
        g_array_append_vals(rooms->peaks, band->peaks->data, band->peaks->len);
        for (guint i = 0; i < band->doors->len; i++) {
            ScuDoor door = g_array_index(band->doors, ScuDoor, i);
            door.a += band->first_basin;
            door.b += band->first_basin;
            g_array_append_val(rooms->doors, door);
        }
        if (band > rooms->bands)
            add_doors_between(band - 1, band, rooms->width, rooms->doors);
    }
    g_array_sort(rooms->doors, widest_first);
    /* A strand of hair that swells a little is still one room. */
    g_autofree uint32_t *numbers = join_shallow(rooms->peaks, rooms->doors, 0.25F, 1.5F);
    scu_parallel_for(rooms->band_count, relabel_band, &(Relabeling){rooms->bands, numbers});
}

ScuRooms *scu_rooms_find(ScuBitmap *paper, int width, int height, ScuProgress *progress,
                         GError **error)
{
    if ((int64_t)width * height > SCU_MAX_ROOMS_AREA) {
        scu_set_error(error, SCU_ERROR_LIMIT,
                      "A canvas of over %d million pixels cannot be flatted",
                      SCU_MAX_ROOMS_AREA / 1000000);
        return NULL;
    }
    ScuRect tiles = scu_tiles_touching((ScuRect){0, 0, width, height});
    g_autoptr(ScuRooms) rooms = g_new(ScuRooms, 1);
    *rooms = (ScuRooms){width,
                        height,
                        tiles.width * SCU_TILE_SIDE,
                        tiles.height,
                        g_new0(Band, tiles.height),
                        g_array_new(false, false, sizeof(float)),
                        g_array_new(false, false, sizeof(ScuDoor))};
    for (int i = 0; i < rooms->band_count; i++)
        rooms->bands[i].height = MIN(BAND_HEIGHT, height - i * BAND_HEIGHT);

    g_auto(Search) search = {rooms, paper, rooms->padded_width + MARGIN};
    g_autoptr(ScuProgress) reading = scu_progress_stage(progress, 0, 0.2);
    g_autoptr(ScuProgress) searching = scu_progress_stage(progress, 0.2, 1);
    if (!scu_parallel_try(rooms->band_count, work_out_paper, &search, reading, error))
        return NULL;
    scu_parallel_for(2, carry_distances, &search);
    if (!scu_parallel_try(rooms->band_count, search_band, &search, searching, error))
        return NULL;
    join_bands(rooms);
    return g_steal_pointer(&rooms);
}

uint32_t scu_rooms_count(const ScuRooms *rooms)
{
    return rooms->peaks->len;
}

float scu_rooms_peak(const ScuRooms *rooms, uint32_t room)
{
    return g_array_index(rooms->peaks, float, room);
}

const ScuDoor *scu_rooms_doors(const ScuRooms *rooms, size_t *count)
{
    *count = rooms->doors->len;
    return (ScuDoor *)rooms->doors->data;
}

float scu_rooms_clearance_near(const ScuRooms *rooms, int x, int y)
{
    return rooms->bands[y / BAND_HEIGHT]
        .clearances[y % BAND_HEIGHT / CELL * (rooms->padded_width / CELL) + x / CELL];
}

const ScuRoomRun *scu_rooms_run_at(const ScuRooms *rooms, int x, int y)
{
    const Band *band = &rooms->bands[y / BAND_HEIGHT];
    const ScuRoomRun *runs = (ScuRoomRun *)band->runs->data;
    guint low = band->first_run[y % BAND_HEIGHT];
    for (guint high = band->first_run[y % BAND_HEIGHT + 1] - 1; low < high;) {
        guint middle = (low + high) / 2;
        if (runs[middle].end <= x)
            low = middle + 1;
        else
            high = middle;
    }
    return &runs[low];
}

/* Rooms are joined into regions through their doors, widest first, but never two of different
 * colours. So where two scribbles share an area, they meet at its narrowest place. */
#include "edit/flats.h"

#include "base/hsv.h"
#include "document/selection.h"
#include "edit/disjoint-sets.h"
#include "edit/pixel-walk.h"

/* Scribbles */

/* The pixels of one colour in one room. */
typedef struct {
    uint32_t room;
    ScuPixel color;
    double count;
    /* It gets well away from the lines. One that does not may have strayed over from next door. */
    bool is_deliberate;
} Tally;

struct ScuScribbles {
    const ScuRooms *rooms;
    ScuRect canvas;
    GHashTable *tallies;
    Tally *last;
};

static bool same_color(ScuPixel a, ScuPixel b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static guint tally_hash(const void *key)
{
    const Tally *tally = key;
    guint hash = tally->room;
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        hash = hash * 0x9e3779b1U + tally->color.channel[channel];
    return hash;
}

static gboolean tally_equal(const void *first, const void *second)
{
    const Tally *a = first, *b = second;
    return a->room == b->room && same_color(a->color, b->color);
}

ScuScribbles *scu_scribbles_new(const ScuRooms *rooms, ScuRect canvas)
{
    ScuScribbles *scribbles = g_new(ScuScribbles, 1);
    *scribbles =
        (ScuScribbles){rooms, canvas, g_hash_table_new_full(tally_hash, tally_equal, g_free, NULL)};
    return scribbles;
}

void scu_scribbles_free(ScuScribbles *scribbles)
{
    g_hash_table_unref(scribbles->tallies);
    g_free(scribbles);
}

static void count_pixel(ScuScribbles *scribbles, int x, int y, ScuPixel color)
{
    Tally key = {scu_rooms_run_at(scribbles->rooms, x, y)->room, color};
    if (!scribbles->last || !tally_equal(scribbles->last, &key))
        scribbles->last = g_hash_table_lookup(scribbles->tallies, &key);
    if (!scribbles->last)
        g_hash_table_add(scribbles->tallies, scribbles->last = g_memdup2(&key, sizeof key));
    float clearance = scu_rooms_clearance_near(scribbles->rooms, x, y) + SCU_CLEARANCE_SLACK / 2.0F;
    scribbles->last->count++;
    scribbles->last->is_deliberate |= clearance >= scu_rooms_peak(scribbles->rooms, key.room) / 4;
}

void scu_scribbles_add_path(ScuScribbles *scribbles, const ScuPoint *points, size_t count,
                            ScuColor color)
{
    ScuPixel pixel = scu_pixel_from_color(color);
    for (size_t i = 0; i < count; i++) {
        ScuPixelWalk walk = scu_pixel_walk(points[i - (i > 0)], points[i], scribbles->canvas);
        while (scu_pixel_walk_next(&walk))
            count_pixel(scribbles, walk.x, walk.y, pixel);
    }
}

static ScuPixel opaque_8_bit(double r, double g, double b)
{
    return scu_pixel_from_color((ScuColor){rint(r * UINT8_MAX) / UINT8_MAX,
                                           rint(g * UINT8_MAX) / UINT8_MAX,
                                           rint(b * UINT8_MAX) / UINT8_MAX, 1});
}

bool scu_scribbles_add_paint(ScuScribbles *scribbles, const ScuTileMap *paint, GError **error)
{
    g_autoptr(GArray) entries = scu_tile_map_list(paint, scu_tiles_touching(scribbles->canvas));
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
        const ScuPixels *pixels = scu_tile_pin(entry.tile, error);
        if (!pixels)
            return false;
        ScuRect part = scu_rect_intersect(scu_tile_rect(entry.pos), scribbles->canvas);
        for (int y = part.y; y < scu_rect_bottom(part); y++) {
            for (int x = part.x; x < scu_rect_right(part); x++) {
                int index = scu_index_in_tile(x, y);
                double alpha = pixels->plane[SCU_A][index];
                if (2 * alpha >= SCU_FIX15_ONE)
                    count_pixel(scribbles, x, y,
                                opaque_8_bit(pixels->plane[SCU_R][index] / alpha,
                                             pixels->plane[SCU_G][index] / alpha,
                                             pixels->plane[SCU_B][index] / alpha));
            }
        }
        scu_tile_unpin(entry.tile);
    }
    return true;
}

/* Regions */

typedef struct {
    const ScuRooms *rooms;
    ScuRect canvas;
    uint32_t count;
    uint32_t *sets;
    float *peaks;
    const Tally **marks; /* of each leader: the scribble that colours its region, or NULL */
    ScuPixel *colors;    /* of each room, in the end */
} Regions;

static void clear_regions(Regions *regions)
{
    g_free(regions->sets);
    g_free(regions->peaks);
    g_free(regions->marks);
    g_free(regions->colors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Regions, clear_regions)

static bool outweighs(const Tally *a, const Tally *b)
{
    if (!b || a->is_deliberate != b->is_deliberate)
        return !b || a->is_deliberate;
    return a->count != b->count ? a->count > b->count
                                : memcmp(&a->color, &b->color, sizeof a->color) > 0;
}

static void mark(Regions *regions, const ScuScribbles *scribbles, bool only_deliberate)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, scribbles->tallies);
    for (const Tally *tally; g_hash_table_iter_next(&iterator, (void **)&tally, NULL);) {
        const Tally **best = &regions->marks[scu_sets_leader(regions->sets, tally->room)];
        if (tally->is_deliberate == only_deliberate && outweighs(tally, *best))
            *best = tally;
    }
}

static const Tally gutter_mark; /* its colour is clear */

static void mark_gutters(Regions *regions, const GArray *points)
{
    for (guint i = 0; points && i < points->len; i++) {
        ScuPoint at = g_array_index(points, ScuPoint, i);
        uint32_t room = scu_rooms_run_at(regions->rooms, (int)at.x, (int)at.y)->room;
        const Tally **region_mark = &regions->marks[scu_sets_leader(regions->sets, room)];
        if (!*region_mark)
            *region_mark = &gutter_mark;
    }
}

/* Joins regions through each door that is wider than `gap`, or that leads to one narrower than
 * `smallest`. With `spreads`, it is every door of a region that has no colour. */
static void join(Regions *regions, double gap, double smallest, bool spreads)
{
    size_t count;
    const ScuDoor *doors = scu_rooms_doors(regions->rooms, &count);
    for (const ScuDoor *door = doors; door < doors + count; door++) {
        uint32_t a = scu_sets_leader(regions->sets, door->a);
        uint32_t b = scu_sets_leader(regions->sets, door->b);
        const Tally *first = regions->marks[a], *second = regions->marks[b];
        if (a == b || first == &gutter_mark || second == &gutter_mark ||
            (first && second && !same_color(first->color, second->color)))
            continue;
        /* A width of w pixels has a clearance of (w + 1) / 2. */
        bool is_open = 2 * door->clearance > gap + 2;
        bool is_speck = 2 * MIN(regions->peaks[a], regions->peaks[b]) < smallest + 1;
        if (spreads ? !first || !second : is_open || is_speck)
            regions->marks[scu_sets_join(regions->sets, regions->peaks, a, b)] =
                first ? first : second;
    }
}

/* Soft colours, of which those that are near in the sequence are far apart. */
static ScuPixel distinct_color(int index)
{
    const double steps[] = {0.6180339887, 0.7548776662, 0.5698402910};
    float color[3];
    scu_hsv_to_rgb((ScuHsv){fmod(0.08 + index * steps[0], 1),
                            0.25 + 0.4 * fmod(index * steps[1], 1),
                            0.97 - 0.3 * fmod(index * steps[2], 1)},
                   color);
    return opaque_8_bit(color[SCU_R], color[SCU_G], color[SCU_B]);
}

static int choose_colors(Regions *regions, ScuUnmarked unmarked)
{
    int count = 0;
    for (uint32_t room = 0; room < regions->count; room++) {
        if (regions->sets[room] != room)
            continue;
        const Tally *scribble = regions->marks[room];
        if (scribble || unmarked == SCU_UNMARKED_DISTINCT)
            regions->colors[room] = scribble ? scribble->color : distinct_color(count);
        count += regions->colors[room].channel[SCU_A] > 0;
    }
    for (uint32_t room = 0; room < regions->count; room++)
        regions->colors[room] = regions->colors[scu_sets_leader(regions->sets, room)];
    return count;
}

/* Painting */

static bool is_one_color(const Regions *regions, const ScuRoomRun *const *rows, ScuRect part)
{
    ScuPixel color = regions->colors[rows[0]->room];
    for (int y = 0; y < part.height; y++) {
        for (const ScuRoomRun *run = rows[y];; run++) {
            if (!same_color(regions->colors[run->room], color))
                return false;
            if (run->end >= scu_rect_right(part))
                break;
        }
    }
    return true;
}

static bool make_flat(void *context, ScuTileEntry entry, ScuTile **made,
                      G_GNUC_UNUSED GError **error)
{
    const Regions *regions = context;
    ScuRect part = scu_rect_intersect(scu_tile_rect(entry.pos), regions->canvas);
    const ScuRoomRun *rows[SCU_TILE_SIDE];
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        rows[y] = scu_rooms_run_at(regions->rooms, part.x, part.y + MIN(y, part.height - 1));
    if (is_one_color(regions, rows, part)) {
        *made = scu_tile_new_uniform(regions->colors[rows[0]->room]);
        return true;
    }
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        const ScuRoomRun *run = rows[y];
        for (int start = 0, end; start < SCU_TILE_SIDE; start = end, run++) {
            end = run->end >= scu_rect_right(part) ? SCU_TILE_SIDE : run->end - part.x;
            ScuPixel color = regions->colors[run->room];
            for (int channel = 0; channel < SCU_CHANNELS; channel++) {
                for (int x = start; x < end; x++)
                    pixels->plane[channel][y * SCU_TILE_SIDE + x] = color.channel[channel];
            }
        }
    }
    *made = scu_draft_freeze(draft);
    return true;
}

bool scu_flats_paint(ScuScribbles *scribbles, ScuFlatsOptions options, ScuDocument *draft,
                     const ScuTarget *target, int *region_count, ScuProgress *progress,
                     GError **error)
{
    uint32_t count = scu_rooms_count(scribbles->rooms);
    g_auto(Regions) regions = {
        scribbles->rooms,       scribbles->canvas,   count,
        scu_sets_new(count),    g_new(float, count), g_new0(const Tally *, count),
        g_new0(ScuPixel, count)};
    for (uint32_t room = 0; room < count; room++)
        regions.peaks[room] = scu_rooms_peak(scribbles->rooms, room);

    mark(&regions, scribbles, true);
    join(&regions, options.gap, options.smallest, false);
    mark(&regions, scribbles, false);
    mark_gutters(&regions, options.gutters);
    if (options.unmarked == SCU_UNMARKED_NEAREST)
        join(&regions, 0, 0, true);
    *region_count = choose_colors(&regions, options.unmarked);

    g_autoptr(GArray) entries =
        scu_tile_map_grid(target->tiles, scu_tiles_touching(scu_selection_reach(draft)));
    return scu_target_edit(draft, target, entries, make_flat, &regions, progress, error);
}

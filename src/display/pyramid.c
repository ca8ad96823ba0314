#include "display/pyramid.h"

#include "display/kernels.h"
#include "tile/convert.h"

#include <string.h>

enum { LEVEL_COUNT = SCU_TOP_LEVEL + 1 };

typedef struct {
    ScuScreenTile *tile;
    uint64_t used; /* when, by the pyramid's clock */
} Node;

typedef struct {
    ScuTileMask current[LEVEL_COUNT];
    ScuTileMask written;
} Bits;

struct ScuPyramid {
    ScuRect canvas;
    Node *nodes[LEVEL_COUNT];
    Bits *bits;
    ScuScreenTile *blank;
    size_t own_tiles; /* nodes that have a tile other than that */
    uint64_t clock;
};

ScuRect scu_pyramid_tiles(const ScuPyramid *pyramid, int level)
{
    return scu_rect_shrink(pyramid->canvas, SCU_TILE_SHIFT + level);
}

static Node *node_at(const ScuPyramid *pyramid, int level, ScuTilePos tile)
{
    return &pyramid->nodes[level][scu_index_in_rect(scu_pyramid_tiles(pyramid, level), tile)];
}

static Bits *bits_at(const ScuPyramid *pyramid, ScuTilePos block)
{
    return &pyramid
                ->bits[scu_index_in_rect(scu_pyramid_tiles(pyramid, SCU_MAP_BLOCK_SHIFT), block)];
}

static void fill(uint32_t *patch, int side, uint32_t pixel)
{
    for (int x = 0; x < side; x++)
        patch[x] = pixel;
    for (int y = 1; y < side; y++)
        memcpy(patch + y * SCU_TILE_SIDE, patch, side * sizeof *patch);
}

ScuPyramid *scu_pyramid_new(int width, int height)
{
    ScuPyramid *pyramid = g_new0(ScuPyramid, 1);
    pyramid->canvas = (ScuRect){0, 0, width, height};
    for (int level = 0; level < LEVEL_COUNT; level++)
        pyramid->nodes[level] = g_new0(Node, scu_rect_area(scu_pyramid_tiles(pyramid, level)));
    pyramid->bits = g_new0(Bits, scu_rect_area(scu_pyramid_tiles(pyramid, SCU_MAP_BLOCK_SHIFT)));
    pyramid->blank = scu_screen_tile_new();
    fill(pyramid->blank->pixels, SCU_TILE_SIDE, 0);
    return pyramid;
}

void scu_pyramid_free(ScuPyramid *pyramid)
{
    for (int level = 0; level < LEVEL_COUNT; level++) {
        for (size_t i = 0; i < scu_rect_area(scu_pyramid_tiles(pyramid, level)); i++)
            scu_screen_tile_unref(pyramid->nodes[level][i].tile);
        g_free(pyramid->nodes[level]);
    }
    scu_screen_tile_unref(pyramid->blank);
    g_free(pyramid->bits);
    g_free(pyramid);
}

int scu_pyramid_overview_level(const ScuPyramid *pyramid)
{
    int level = 0;
    while (MAX(pyramid->canvas.width, pyramid->canvas.height) > SCU_OVERVIEW_SIDE << level)
        level++;
    return level;
}

static bool has_own_tile(const ScuPyramid *pyramid, const Node *node)
{
    return node->tile && node->tile != pyramid->blank;
}

static void set_tile(ScuPyramid *pyramid, Node *node, ScuScreenTile *taken)
{
    pyramid->own_tiles -= has_own_tile(pyramid, node);
    scu_screen_tile_unref(node->tile);
    node->tile = taken;
    pyramid->own_tiles += has_own_tile(pyramid, node);
}

void scu_pyramid_set_background(ScuPyramid *pyramid, ScuColor background)
{
    const double channels[] = {background.r, background.g, background.b, 1};
    uint32_t pixel = 0;
    for (int i = 0; i < SCU_CHANNELS; i++)
        pixel |= (uint32_t)rintf((float)(channels[i] * background.a) * UINT8_MAX) << (8 * i);
    ScuScreenTile *old = pyramid->blank;
    if (pixel == old->pixels[0])
        return;

    pyramid->blank = scu_screen_tile_new();
    fill(pyramid->blank->pixels, SCU_TILE_SIDE, pixel);
    for (int level = 0; level < LEVEL_COUNT; level++) {
        Node *end = pyramid->nodes[level] + scu_rect_area(scu_pyramid_tiles(pyramid, level));
        for (Node *node = pyramid->nodes[level]; node < end; node++) {
            if (node->tile == old) {
                scu_screen_tile_unref(old);
                node->tile = scu_screen_tile_ref(pyramid->blank);
            }
        }
    }
    scu_screen_tile_unref(old);
}

/* Where something `levels` below a tile lies in it. */
static uint32_t *patch_in(ScuScreenTile *tile, ScuTilePos below, int levels)
{
    int side = SCU_TILE_SIDE >> levels;
    return &tile->pixels[scu_index_in_tile(below.x * side, below.y * side)];
}

static bool is_blank(const ScuPyramid *pyramid, const uint32_t *patch, int side)
{
    for (int y = 0; y < side; y++) {
        if (memcmp(patch + y * SCU_TILE_SIDE, pyramid->blank->pixels, side * sizeof *patch) != 0)
            return false;
    }
    return true;
}

static ScuScreenTile *enlarge_from_above(const ScuPyramid *pyramid, int level, ScuTilePos tile)
{
    for (int up = 1; level + up < LEVEL_COUNT; up++) {
        ScuScreenTile *above = node_at(pyramid, level + up, scu_pos_shrink(tile, up))->tile;
        if (!above)
            continue;
        const uint32_t *patch = patch_in(above, tile, up);
        if (above == pyramid->blank || is_blank(pyramid, patch, SCU_TILE_SIDE >> up))
            break;
        ScuScreenTile *made = scu_screen_tile_new();
        scu_display_kernels()->enlarge(made->pixels, patch, up);
        return made;
    }
    return scu_screen_tile_ref(pyramid->blank);
}

static Node *use_node(ScuPyramid *pyramid, int level, ScuTilePos tile)
{
    Node *node = node_at(pyramid, level, tile);
    if (!node->tile)
        set_tile(pyramid, node, enlarge_from_above(pyramid, level, tile));
    node->used = ++pyramid->clock;
    return node;
}

ScuScreenTile *scu_pyramid_tile(ScuPyramid *pyramid, int level, ScuTilePos tile)
{
    return use_node(pyramid, level, tile)->tile;
}

void scu_pyramid_adopt(ScuPyramid *pyramid, ScuPyramid *smaller, int shift)
{
    for (int level = shift; level < LEVEL_COUNT; level++) {
        ScuRect tiles = scu_pyramid_tiles(pyramid, level);
        for (size_t i = 0; i < scu_rect_area(tiles); i++) {
            ScuScreenTile *tile = scu_pyramid_tile(smaller, level - shift, scu_nth_tile(tiles, i));
            set_tile(pyramid, &pyramid->nodes[level][i], scu_screen_tile_ref(tile));
        }
        for (size_t i = 0; i < scu_rect_area(scu_pyramid_tiles(pyramid, SCU_MAP_BLOCK_SHIFT)); i++)
            pyramid->bits[i].current[level] = ~(ScuTileMask)0;
    }
}

void scu_pyramid_seed(ScuPyramid *pyramid, const ScuPyramid *larger, int shift)
{
    for (int level = 0; level + shift < LEVEL_COUNT; level++) {
        ScuRect tiles = scu_rect_intersect(scu_pyramid_tiles(pyramid, level),
                                           scu_pyramid_tiles(larger, level + shift));
        for (size_t i = 0; i < scu_rect_area(tiles); i++) {
            const Node *node = node_at(larger, level + shift, scu_nth_tile(tiles, i));
            if (has_own_tile(larger, node))
                set_tile(pyramid, node_at(pyramid, level, scu_nth_tile(tiles, i)),
                         scu_screen_tile_ref(node->tile));
        }
    }
}

ScuTileMask scu_pyramid_current(const ScuPyramid *pyramid, int level, ScuTilePos block)
{
    return bits_at(pyramid, block)->current[level];
}

ScuTileMask scu_pyramid_written(const ScuPyramid *pyramid, ScuTilePos block)
{
    return bits_at(pyramid, block)->written;
}

void scu_pyramid_invalidate(ScuPyramid *pyramid, ScuTilePos block, ScuTileMask changed)
{
    Bits *bits = bits_at(pyramid, block);
    bits->written &= ~changed;
    for (int level = 0; level < LEVEL_COUNT; level++)
        bits->current[level] &= ~changed;
}

void scu_pyramid_open(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels)
{
    for (int level = levels.finest; level <= levels.coarsest; level++) {
        Node *node = node_at(pyramid, level, scu_pos_shrink(pos, level));
        /* At level 0 the patch is the whole tile, so none of what it had need be kept. */
        if (level == 0 && (!node->tile || scu_screen_tile_is_shared(node->tile)))
            set_tile(pyramid, node, scu_screen_tile_new());
        use_node(pyramid, level, scu_pos_shrink(pos, level));
        pyramid->own_tiles += node->tile == pyramid->blank;
        scu_screen_tile_own(&node->tile);
    }
}

static uint32_t *patch_at(const ScuPyramid *pyramid, int level, ScuTilePos pos)
{
    return patch_in(node_at(pyramid, level, scu_pos_shrink(pos, level))->tile, pos, level);
}

static void copy_patch(uint32_t *to, const uint32_t *from, int from_stride, int side)
{
    for (int y = 0; y < side; y++)
        memcpy(to + y * SCU_TILE_SIDE, from + y * from_stride, side * sizeof *to);
}

/* `scratch` starts with a position's patch for the level `first`, and is halved in place. */
static void write_levels(const ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels, int first,
                         uint32_t *scratch)
{
    for (int level = first; level <= levels.coarsest; level++) {
        int side = SCU_TILE_SIDE >> level;
        if (level > first)
            scu_display_kernels()->halve(scratch, scratch, side);
        if (level < levels.finest)
            continue;
        if (level == 0)
            scu_display_kernels()->stream_out(patch_at(pyramid, level, pos), scratch);
        else
            copy_patch(patch_at(pyramid, level, pos), scratch, SCU_TILE_SIDE, side);
    }
}

void scu_pyramid_write(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels,
                       const ScuFloatPixels *picture)
{
    alignas(64) uint32_t scratch[SCU_TILE_AREA];
    scu_convert()->to_screen(scratch, SCU_SCREEN_TILE_STRIDE, picture);
    write_levels(pyramid, pos, levels, 0, scratch);
}

void scu_pyramid_write_patch(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels,
                             const uint32_t *patch)
{
    alignas(64) uint32_t scratch[SCU_TILE_AREA];
    int side = SCU_TILE_SIDE >> levels.finest;
    copy_patch(scratch, patch, side, side);
    write_levels(pyramid, pos, levels, levels.finest, scratch);
}

void scu_pyramid_close(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels)
{
    Bits *bits = bits_at(pyramid, scu_pos_shrink(pos, SCU_MAP_BLOCK_SHIFT));
    ScuTileMask bit = (ScuTileMask)1 << scu_bit_in_block(pos);
    bits->written |= bit;
    for (int level = levels.finest; level <= levels.coarsest; level++)
        bits->current[level] |= bit;
}

void scu_pyramid_clear(ScuPyramid *pyramid, ScuTilePos pos, ScuLevels levels)
{
    if (levels.finest == 0)
        set_tile(pyramid, node_at(pyramid, 0, pos), scu_screen_tile_ref(pyramid->blank));
    /* Downwards, so that a tile made on the way does not start with the paint that has gone. */
    for (int level = levels.coarsest; level >= levels.finest; level--) {
        Node *node = use_node(pyramid, level, scu_pos_shrink(pos, level));
        int side = SCU_TILE_SIDE >> level;
        if (node->tile != pyramid->blank &&
            !is_blank(pyramid, patch_in(node->tile, pos, level), side)) {
            scu_screen_tile_own(&node->tile);
            fill(patch_in(node->tile, pos, level), side, pyramid->blank->pixels[0]);
        }
    }
    scu_pyramid_close(pyramid, pos, levels);
}

size_t scu_pyramid_bytes(const ScuPyramid *pyramid)
{
    return pyramid->own_tiles * sizeof(ScuScreenTile);
}

typedef struct {
    uint64_t used;
    int level;
    ScuTilePos tile;
} Candidate;

static int compare_use(const void *a, const void *b)
{
    uint64_t first = ((const Candidate *)a)->used;
    uint64_t second = ((const Candidate *)b)->used;
    return (first > second) - (first < second);
}

static void evict(ScuPyramid *pyramid, int level, ScuTilePos tile)
{
    set_tile(pyramid, node_at(pyramid, level, tile), NULL);
    ScuRect under = scu_rect_intersect(scu_rect_enlarge((ScuRect){tile.x, tile.y, 1, 1}, level),
                                       scu_pyramid_tiles(pyramid, 0));
    ScuRect blocks = scu_rect_shrink(under, SCU_MAP_BLOCK_SHIFT);
    for (size_t i = 0; i < scu_rect_area(blocks); i++) {
        ScuTilePos block = scu_nth_tile(blocks, i);
        bits_at(pyramid, block)->current[level] &= ~scu_block_mask(block, under);
    }
}

void scu_pyramid_trim(ScuPyramid *pyramid, size_t bytes, int level, ScuRect spared)
{
    if (scu_pyramid_bytes(pyramid) <= bytes)
        return;
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    for (int each = 0; each < scu_pyramid_overview_level(pyramid); each++) {
        ScuRect tiles = scu_pyramid_tiles(pyramid, each);
        for (size_t i = 0; i < scu_rect_area(tiles); i++) {
            const Node *node = &pyramid->nodes[each][i];
            if (!has_own_tile(pyramid, node))
                continue;
            Candidate candidate = {node->used, each, scu_nth_tile(tiles, i)};
            if (each != level || !scu_rect_contains(spared, candidate.tile.x, candidate.tile.y))
                g_array_append_val(candidates, candidate);
        }
    }
    g_array_sort(candidates, compare_use);
    /* Well under the limit, so that this search is rare. */
    for (guint i = 0; i < candidates->len && scu_pyramid_bytes(pyramid) > bytes / 4 * 3; i++) {
        Candidate oldest = g_array_index(candidates, Candidate, i);
        evict(pyramid, oldest.level, oldest.tile);
    }
}

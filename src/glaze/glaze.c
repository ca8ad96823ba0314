#include "glaze/glaze.h"

#include "base/mix.h"
#include "glaze/glaze-kernels.h"
#include "glaze/pins.h"
#include "tile/backing.h"

ScuWetScratch *scu_wet_scratch(void)
{
    static GPrivate own = G_PRIVATE_INIT(g_aligned_free);
    if (!g_private_get(&own))
        g_private_set(&own, g_aligned_alloc0(1, sizeof(ScuWetScratch), alignof(ScuWetScratch)));
    return g_private_get(&own);
}

/* Signatures */

/* Keeps what the tiles of one block share, as a map lists them side by side. */
typedef struct {
    const ScuGlaze *glaze;
    ScuTilePos block;
    uint64_t shared; /* 0 at first */
} Signer;

static uint64_t mix_tile(uint64_t signature, const ScuTileMap *map, ScuTilePos pos)
{
    return scu_mix(signature, scu_tile_revision(scu_tile_map_get(map, pos)));
}

static uint64_t sign(Signer *signer, ScuTilePos pos)
{
    const ScuGlaze *glaze = signer->glaze;
    ScuTilePos block = scu_block_of(pos);
    if (!signer->shared || block.x != signer->block.x || block.y != signer->block.y) {
        signer->block = block;
        signer->shared = scu_mix(glaze->paper_signature, glaze->keeps_alpha);
        for (int i = 0; i < SCU_CELL_PLANES * SCU_AROUND; i++)
            signer->shared = mix_tile(signer->shared, glaze->cells[i / SCU_AROUND],
                                      scu_position_around(block, i % SCU_AROUND));
    }
    uint64_t placed = scu_mix(scu_mix(signer->shared, pos.x), pos.y);
    return scu_signed_revision(mix_tile(mix_tile(placed, glaze->wash, pos), glaze->ground, pos));
}

static bool has_opaque_ground(const ScuGlaze *glaze, ScuTilePos pos)
{
    return scu_tile_is_opaque(scu_tile_map_get(glaze->ground, pos));
}

void scu_glaze_keep_redrawable(const ScuGlaze *glaze, GArray *entries)
{
    Signer signer = {glaze};
    guint count = 0;
    for (guint i = 0; i < entries->len; i++) {
        ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
        if (scu_tile_revision(entry.tile) == sign(&signer, entry.pos) &&
            scu_tile_is_opaque(entry.tile) == has_opaque_ground(glaze, entry.pos))
            g_array_index(entries, ScuTileEntry, count++) = entry;
    }
    g_array_set_size(entries, count);
}

/* Drawing */

/* Draws the tiles of a block that have somewhere to go. */
static bool draw_pixels(const ScuGlaze *glaze, const ScuPaper *paper, ScuTilePos block,
                        ScuPixels *const out[SCU_BLOCK_AREA], GError **error)
{
    g_auto(ScuPins) pins = {error};
    ScuGlazeCells cells;
    for (int i = 0; i < SCU_CELL_PLANES; i++)
        scu_pins_add_around(&pins, glaze->cells[i], block, cells.planes[i]);
    ScuGlazing glazings[SCU_BLOCK_AREA];
    int count = 0;
    ScuTileBits tiles = 0;
    for (int place = 0; place < SCU_BLOCK_AREA; place++) {
        if (!out[place])
            continue;
        ScuTilePos pos = scu_tile_of_block(block, place);
        tiles |= 1 << place;
        glazings[count++] =
            (ScuGlazing){pos, scu_pins_add(&pins, glaze->wash, pos),
                         scu_pins_add(&pins, glaze->ground, pos), glaze->keeps_alpha, out[place]};
    }
    const ScuGlazeKernels *kernels = SCU_KERNELS(scu_glaze_kernels);
    kernels->prepare(&cells, block, tiles, scu_wet_scratch());
    for (int i = 0; i < count; i++)
        kernels->draw(scu_wet_scratch(), paper, glazings[i]);
    return !pins.failed;
}

bool scu_glaze_draw(const ScuGlaze *glaze, const ScuPaper *paper, ScuTilePos block,
                    ScuTileBits tiles, ScuTile *made[SCU_BLOCK_AREA], GError **error)
{
    ScuDraft *drafts[SCU_BLOCK_AREA];
    ScuPixels *out[SCU_BLOCK_AREA];
    for (int place = 0; place < SCU_BLOCK_AREA; place++) {
        drafts[place] = tiles >> place & 1 ? scu_draft_new() : NULL;
        out[place] = drafts[place] ? scu_draft_write(drafts[place]) : NULL;
    }
    bool ok = draw_pixels(glaze, paper, block, out, error);
    Signer signer = {glaze};
    for (int place = 0; place < SCU_BLOCK_AREA; place++) {
        if (!drafts[place])
            continue;
        if (ok)
            made[place] =
                scu_draft_freeze_as(drafts[place], sign(&signer, scu_tile_of_block(block, place)));
        else
            scu_draft_discard(drafts[place]);
    }
    return ok;
}

/* Drawing later */

/* Shared by its tiles. It owns the maps and the paper. */
typedef struct {
    ScuGlaze glaze;
    ScuPaper *paper;
} Source;

static Source *source_new(const ScuGlaze *glaze, const ScuPaper *paper)
{
    Source *source = g_atomic_rc_box_new(Source);
    *source = (Source){*glaze, scu_paper_ref(paper)};
    scu_tile_map_ref(glaze->wash);
    scu_tile_map_ref(glaze->ground);
    for (int i = 0; i < SCU_CELL_PLANES; i++)
        scu_tile_map_ref(glaze->cells[i]);
    return source;
}

static void clear_source(void *data)
{
    Source *source = data;
    scu_tile_map_unref(source->glaze.wash);
    scu_tile_map_unref(source->glaze.ground);
    for (int i = 0; i < SCU_CELL_PLANES; i++)
        scu_tile_map_unref(source->glaze.cells[i]);
    scu_paper_unref(source->paper);
}

typedef struct {
    ScuBacking backing;
    Source *source;
    ScuTilePos pos;
} Undrawn;

static bool undrawn_load(const ScuBacking *backing, ScuPixels *pixels, GError **error)
{
    const Undrawn *undrawn = (const Undrawn *)backing;
    ScuPixels *out[SCU_BLOCK_AREA] = {0};
    out[scu_place_in_block(undrawn->pos)] = pixels;
    return draw_pixels(&undrawn->source->glaze, undrawn->source->paper, scu_block_of(undrawn->pos),
                       out, error);
}

static void undrawn_free(ScuBacking *backing)
{
    g_atomic_rc_box_release_full(((Undrawn *)backing)->source, clear_source);
    g_free(backing);
}

void scu_glaze_draw_later(const ScuGlaze *glaze, const ScuPaper *paper, const GArray *entries,
                          ScuTileMap **paint)
{
    static const ScuBackingKind kind = {.free = undrawn_free, .load = undrawn_load};
    Source *source = source_new(glaze, paper);
    Signer signer = {glaze};
    for (guint i = 0; i < entries->len; i++) {
        ScuTilePos pos = g_array_index(entries, ScuTileEntry, i).pos;
        Undrawn *undrawn = g_new(Undrawn, 1);
        *undrawn = (Undrawn){.source = g_atomic_rc_box_acquire(source), .pos = pos};
        scu_backing_init(&undrawn->backing, &kind);
        scu_tile_map_set(paint, pos,
                         scu_tile_new_drawn(&undrawn->backing, sign(&signer, pos),
                                            has_opaque_ground(glaze, pos)));
    }
    g_atomic_rc_box_release_full(source, clear_source);
}

#include "brush/stroke-tile.h"

#include "compose/compose.h"
#include "document/selection.h"
#include "tile/pool.h"

G_STATIC_ASSERT((int)SCU_PLANES <= (int)SCU_CHANNELS);

void scu_stroke_tile_init(ScuStrokeTile *tile, const ScuDocument *document, const ScuTarget *target,
                          ScuTilePos pos)
{
    *tile = (ScuStrokeTile){.buffers.pos = pos,
                            .before = scu_tile_map_get(target->tiles, pos),
                            .selected = scu_selection_coverage(document, pos)};
}

/* Counted. A tile holds only valid paint, so each plane is the alpha of one of its own. */
struct ScuStrokeTileSnapshot {
    ScuTile *shown, *working, *planes[SCU_PLANES];
};

static void snapshot_clear(void *data)
{
    ScuStrokeTileSnapshot *snapshot = data;
    scu_tile_unref(snapshot->shown);
    scu_tile_unref(snapshot->working);
    for (int plane = 0; plane < SCU_PLANES; plane++)
        scu_tile_unref(snapshot->planes[plane]);
}

static ScuStrokeTileSnapshot *snapshot_ref(ScuStrokeTileSnapshot *snapshot)
{
    return snapshot ? g_rc_box_acquire(snapshot) : NULL;
}

static void snapshot_replace(ScuStrokeTileSnapshot **snapshot, ScuStrokeTileSnapshot *taken)
{
    if (*snapshot)
        g_rc_box_release_full(*snapshot, snapshot_clear);
    *snapshot = taken;
}

static ScuTile *tile_of_pixels(const ScuPixels *pixels)
{
    ScuDraft *draft = scu_draft_new();
    *scu_draft_write(draft) = *pixels;
    return scu_draft_freeze(draft);
}

static ScuTile *tile_of_plane(const uint16_t *plane)
{
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = memset(scu_draft_write(draft), 0, sizeof *pixels);
    memcpy(pixels->plane[SCU_A], plane, sizeof pixels->plane[SCU_A]);
    return scu_draft_freeze(draft);
}

/* Takes the tile that stands for what shows. */
static ScuStrokeTileSnapshot *take_snapshot(const ScuStrokeTile *tile, ScuTile *shown)
{
    ScuStrokeTileSnapshot *snapshot = g_rc_box_new0(ScuStrokeTileSnapshot);
    snapshot->shown = shown;
    snapshot->working = tile->working ? tile_of_pixels(tile->working) : NULL;
    for (int plane = 0; plane < SCU_PLANES; plane++) {
        if (tile->buffers.planes[plane] && plane != SCU_PLANE_GRAIN)
            snapshot->planes[plane] = tile_of_plane(tile->buffers.planes[plane]);
    }
    return snapshot;
}

static void free_buffers(ScuStrokeTile *tile)
{
    g_clear_pointer(&tile->shown, scu_draft_discard);
    g_clear_pointer(&tile->working, scu_pool_give);
    g_clear_pointer(&tile->planes, scu_pool_give);
    g_clear_pointer(&tile->clone, scu_pool_give);
    if (g_steal_pointer(&tile->pinned))
        scu_tile_unpin(tile->before);
    tile->buffers = (ScuDabBuffers){tile->buffers.pos};
}

int scu_stroke_tile_buffer_count(const ScuStrokeTile *tile)
{
    return !!tile->shown + !!tile->pinned + !!tile->working + !!tile->planes + !!tile->clone;
}

void scu_stroke_tile_close(ScuStrokeTile *tile)
{
    if (tile->shown)
        snapshot_replace(&tile->closed,
                         take_snapshot(tile, scu_draft_freeze(g_steal_pointer(&tile->shown))));
    free_buffers(tile);
}

void scu_stroke_tile_keep(ScuStrokeTile *tile)
{
    snapshot_replace(&tile->kept,
                     tile->shown ? take_snapshot(tile, tile_of_pixels(scu_draft_read(tile->shown)))
                                 : snapshot_ref(tile->closed));
}

void scu_stroke_tile_wipe(ScuStrokeTile *tile)
{
    free_buffers(tile);
    snapshot_replace(&tile->closed, snapshot_ref(tile->kept));
}

void scu_stroke_tile_clear(ScuStrokeTile *tile)
{
    free_buffers(tile);
    snapshot_replace(&tile->closed, NULL);
    snapshot_replace(&tile->kept, NULL);
    scu_tile_unref(tile->selected);
}

static ScuTile *shown_while_closed(const ScuStrokeTile *tile)
{
    return tile->closed ? tile->closed->shown : tile->before;
}

ScuTile *scu_stroke_tile_show(const ScuStrokeTile *tile)
{
    return tile->shown ? scu_draft_show(tile->shown) : scu_tile_ref(shown_while_closed(tile));
}

const ScuPixels *scu_stroke_tile_pin(const ScuStrokeTile *tile, ScuTile **pinned, GError **error)
{
    *pinned = NULL;
    if (tile->shown)
        return scu_draft_read(tile->shown);
    const ScuPixels *pixels = scu_tile_pin(shown_while_closed(tile), error);
    *pinned = pixels ? shown_while_closed(tile) : NULL;
    return pixels;
}

/* Some of a tile's planes. */
static bool copy_planes(uint16_t *to, ScuTile *source, int first, int count, GError **error)
{
    const ScuPixels *from = scu_tile_pin(source, error);
    if (!from)
        return false;
    memcpy(to, from->plane[first], count * sizeof from->plane[first]);
    scu_tile_unpin(source);
    return true;
}

/* A tile's worth of pixels from anywhere in a map. */
static bool copy_square(ScuPixels *to, const ScuTileMap *map, ScuRect square, GError **error)
{
    ScuRect tiles = scu_tiles_touching(square);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuTile *source = scu_tile_map_get(map, pos);
        const ScuPixels *from = scu_tile_pin(source, error);
        if (!from)
            return false;
        ScuRect part = scu_rect_intersect(square, scu_tile_rect(pos));
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            for (int y = part.y; y < scu_rect_bottom(part); y++) {
                memcpy(&to->plane[channel][scu_index_in_tile(part.x - square.x, y - square.y)],
                       &from->plane[channel][scu_index_in_tile(part.x, y)],
                       part.width * sizeof(uint16_t));
            }
        }
        scu_tile_unpin(source);
    }
    return true;
}

static bool paints_in_place(const ScuStrokeTile *tile, const ScuFinish *finish)
{
    return finish->as_painted && scu_coverage_tile_is_full(tile->selected);
}

static bool open_planes(ScuStrokeTile *tile, const ScuFinish *finish, GError **error)
{
    for (int plane = 0; plane < SCU_PLANES; plane++) {
        if (!finish->has_plane[plane])
            continue;
        if (!tile->planes)
            tile->planes = scu_pool_take();
        tile->buffers.planes[plane] = tile->planes->plane[plane];
        if (plane == SCU_PLANE_GRAIN)
            scu_canvas_grain_lay(&finish->canvas_grain, tile->buffers.pos,
                                 tile->buffers.planes[plane]);
        else if (!copy_planes(tile->buffers.planes[plane],
                              tile->closed ? tile->closed->planes[plane] : NULL, SCU_A, 1, error))
            return false;
    }
    return true;
}

static bool open_working_copy(ScuStrokeTile *tile, const ScuFinish *finish, GError **error)
{
    bool starts_clear = finish->blend != SCU_BLEND_NORMAL;
    ScuTile *source = tile->closed ? tile->closed->working : starts_clear ? NULL : tile->before;
    tile->copies += !tile->closed && source;
    tile->working = scu_pool_take();
    return copy_planes((uint16_t *)tile->working->plane, source, 0, SCU_CHANNELS, error);
}

static bool open_clone(ScuStrokeTile *tile, const ScuTarget *target, const ScuFinish *finish,
                       GError **error)
{
    ScuRect source = scu_tile_rect(tile->buffers.pos);
    source.x += finish->clone_x;
    source.y += finish->clone_y;
    tile->clone = scu_pool_take();
    return copy_square(tile->clone, target->tiles, source, error);
}

static bool open_buffers(ScuStrokeTile *tile, const ScuTarget *target, const ScuFinish *finish,
                         GError **error)
{
    tile->shown = scu_draft_copy(shown_while_closed(tile), error);
    tile->copies += !tile->closed && tile->before;
    bool ok = tile->shown && open_planes(tile, finish, error);
    if (ok && !paints_in_place(tile, finish)) {
        tile->pinned = scu_tile_pin(tile->before, error);
        ok = tile->pinned &&
             (finish->lays != SCU_LAYS_DABS || open_working_copy(tile, finish, error)) &&
             (finish->lays != SCU_LAYS_CLONE || open_clone(tile, target, finish, error));
    }
    snapshot_replace(&tile->closed, NULL);
    return ok;
}

/* The stroke is finished by itself, and then blended as a layer would be. */
static bool finish_blended(ScuStrokeTile *tile, const ScuFinish *finish, ScuPixels *shown,
                           GError **error)
{
    ScuDraft *alone = scu_draft_new();
    ScuFinishing finishing = {&tile->buffers, scu_tile_pin(NULL, NULL), tile->clone,
                              .shown = scu_draft_write(alone)};
    SCU_KERNELS(scu_finish_kernels)->run(finish, &finishing, scu_tile_rect(tile->buffers.pos));
    g_autoptr(ScuTile) stroke = scu_draft_freeze(alone);

    ScuBlending how = SCU_PLAIN_BLENDING;
    how.blend = finish->blend;
    how.atop = finish->alpha_lock;
    g_autoptr(ScuTile) blended = NULL;
    if (!scu_compose_pair(tile->before, stroke, how, tile->buffers.pos, &blended, error))
        return false;
    const ScuPixels *pixels = scu_tile_pin(blended, error);
    if (!pixels)
        return false;
    *shown = *pixels;
    scu_tile_unpin(blended);
    return true;
}

static bool update_shown(ScuStrokeTile *tile, const ScuFinish *finish, ScuRect changed,
                         ScuPixels *shown, GError **error)
{
    ScuRect rect = scu_tile_rect(tile->buffers.pos);
    bool partly_selected = !scu_coverage_tile_is_full(tile->selected);
    if (partly_selected)
        changed = (ScuRect){rect.x, changed.y, rect.width, changed.height};

    if (finish->blend != SCU_BLEND_NORMAL) {
        changed = rect;
        if (!finish_blended(tile, finish, shown, error))
            return false;
    } else if (!finish->as_painted) {
        ScuFinishing finishing = {&tile->buffers, tile->pinned, tile->clone, finish->alpha_lock,
                                  shown};
        SCU_KERNELS(scu_finish_kernels)->run(finish, &finishing, changed);
    }
    if (partly_selected) {
        ScuCoverage scratch;
        scu_selection_limit(shown, tile->pinned, finish->as_painted ? tile->working : shown,
                            scu_coverage_tile_values(tile->selected, &scratch), changed.y - rect.y,
                            changed.height);
    }
    return true;
}

bool scu_stroke_tile_begin(ScuStrokeTile *tile, const ScuTarget *target, const ScuFinish *finish,
                           GError **error)
{
    if (!tile->shown && !open_buffers(tile, target, finish, error))
        return false;
    ScuPixels *shown = scu_draft_write(tile->shown);
    tile->buffers.paint = paints_in_place(tile, finish) ? shown : tile->working;
    return true;
}

bool scu_stroke_tile_end(ScuStrokeTile *tile, const ScuFinish *finish, ScuRect changed,
                         GError **error)
{
    return paints_in_place(tile, finish) || scu_rect_is_empty(changed) ||
           update_shown(tile, finish, changed, scu_draft_write(tile->shown), error);
}

bool scu_stroke_tile_paint(ScuStrokeTile *tile, const ScuTarget *target, const ScuFinish *finish,
                           const ScuDab *dabs, const uint16_t *indices, size_t count,
                           GError **error)
{
    if (!scu_stroke_tile_begin(tile, target, finish, error))
        return false;
    const ScuDabKernels *kernels = SCU_KERNELS(scu_dab_kernels);
    ScuRect changed = {0};
    for (size_t i = 0; i < count; i++)
        changed = scu_rect_union(changed, kernels->stamp(&tile->buffers, &dabs[indices[i]]));
    return scu_stroke_tile_end(tile, finish, changed, error);
}

/* If either cannot be read to compare, the new one is no less right. */
static bool is_unchanged(const ScuStrokeTile *tile)
{
    ScuTile *pinned;
    const ScuPixels *now = scu_stroke_tile_pin(tile, &pinned, NULL);
    const ScuPixels *before = scu_tile_pin(tile->before, NULL);
    bool alike = now && before && memcmp(now, before, sizeof *now) == 0;
    scu_tile_unpin(pinned);
    if (before)
        scu_tile_unpin(tile->before);
    return alike;
}

ScuTile *scu_stroke_tile_freeze(ScuStrokeTile *tile)
{
    if (!scu_stroke_tile_is_painted(tile) || is_unchanged(tile))
        return scu_tile_ref(tile->before);
    return tile->shown ? scu_draft_freeze(g_steal_pointer(&tile->shown))
                       : scu_tile_ref(tile->closed->shown);
}

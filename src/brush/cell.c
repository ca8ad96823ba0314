#include "brush/cell.h"

#include "compose/compose.h"
#include "document/selection.h"
#include "tile/pool.h"

G_STATIC_ASSERT((int)SCU_PLANES <= (int)SCU_CHANNELS);

void scu_cell_init(ScuCell *cell, const ScuDocument *document, const ScuTarget *target,
                   ScuTilePos pos)
{
    *cell = (ScuCell){.sheet.pos = pos,
                      .before = scu_tile_map_get(target->tiles, pos),
                      .selected = scu_selection_coverage(document, pos)};
}

/* Counted. A tile holds only valid paint, so each plane is the alpha of one of its own. */
struct ScuCellSnapshot {
    ScuTile *shown, *working, *planes[SCU_PLANES];
};

static void snapshot_clear(void *data)
{
    ScuCellSnapshot *snapshot = data;
    scu_tile_unref(snapshot->shown);
    scu_tile_unref(snapshot->working);
    for (int plane = 0; plane < SCU_PLANES; plane++)
        scu_tile_unref(snapshot->planes[plane]);
}

static ScuCellSnapshot *snapshot_ref(ScuCellSnapshot *snapshot)
{
    return snapshot ? g_rc_box_acquire(snapshot) : NULL;
}

static void snapshot_replace(ScuCellSnapshot **snapshot, ScuCellSnapshot *taken)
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
static ScuCellSnapshot *take_snapshot(const ScuCell *cell, ScuTile *shown)
{
    ScuCellSnapshot *snapshot = g_rc_box_new0(ScuCellSnapshot);
    snapshot->shown = shown;
    snapshot->working = cell->working ? tile_of_pixels(cell->working) : NULL;
    for (int plane = 0; plane < SCU_PLANES; plane++) {
        if (cell->sheet.planes[plane] && plane != SCU_PLANE_GRAIN)
            snapshot->planes[plane] = tile_of_plane(cell->sheet.planes[plane]);
    }
    return snapshot;
}

static void free_buffers(ScuCell *cell)
{
    g_clear_pointer(&cell->shown, scu_draft_discard);
    g_clear_pointer(&cell->working, scu_pool_give);
    g_clear_pointer(&cell->planes, scu_pool_give);
    g_clear_pointer(&cell->clone, scu_pool_give);
    if (g_steal_pointer(&cell->pinned))
        scu_tile_unpin(cell->before);
    cell->sheet = (ScuSheet){cell->sheet.pos};
}

int scu_cell_buffers(const ScuCell *cell)
{
    return !!cell->shown + !!cell->pinned + !!cell->working + !!cell->planes + !!cell->clone;
}

void scu_cell_close(ScuCell *cell)
{
    if (cell->shown)
        snapshot_replace(&cell->closed,
                         take_snapshot(cell, scu_draft_freeze(g_steal_pointer(&cell->shown))));
    free_buffers(cell);
}

void scu_cell_keep(ScuCell *cell)
{
    snapshot_replace(&cell->kept,
                     cell->shown ? take_snapshot(cell, tile_of_pixels(scu_draft_read(cell->shown)))
                                 : snapshot_ref(cell->closed));
}

void scu_cell_wipe(ScuCell *cell)
{
    free_buffers(cell);
    snapshot_replace(&cell->closed, snapshot_ref(cell->kept));
}

void scu_cell_clear(ScuCell *cell)
{
    free_buffers(cell);
    snapshot_replace(&cell->closed, NULL);
    snapshot_replace(&cell->kept, NULL);
    scu_tile_unref(cell->selected);
}

ScuTile *scu_cell_show(const ScuCell *cell)
{
    if (cell->shown)
        return scu_draft_show(cell->shown);
    return scu_tile_ref(cell->closed ? cell->closed->shown : cell->before);
}

/* Some of a tile's planes. */
static bool copy_planes(uint16_t *to, ScuTile *tile, int first, int count, GError **error)
{
    const ScuPixels *from = scu_tile_pin(tile, error);
    if (!from)
        return false;
    memcpy(to, from->plane[first], count * sizeof from->plane[first]);
    scu_tile_unpin(tile);
    return true;
}

/* A tile's worth of pixels from anywhere in a map. */
static bool copy_square(ScuPixels *to, const ScuTileMap *map, ScuRect square, GError **error)
{
    ScuRect tiles = scu_tiles_touching(square);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuTile *tile = scu_tile_map_get(map, pos);
        const ScuPixels *from = scu_tile_pin(tile, error);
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
        scu_tile_unpin(tile);
    }
    return true;
}

static bool paints_in_place(const ScuCell *cell, const ScuFinish *finish)
{
    return finish->as_painted && scu_coverage_tile_is_full(cell->selected);
}

static bool open_planes(ScuCell *cell, const ScuFinish *finish, GError **error)
{
    for (int plane = 0; plane < SCU_PLANES; plane++) {
        if (!finish->has_plane[plane])
            continue;
        if (!cell->planes)
            cell->planes = scu_pool_take();
        cell->sheet.planes[plane] = cell->planes->plane[plane];
        if (plane == SCU_PLANE_GRAIN)
            SCU_KERNELS(scu_dab_kernels)->lay_grain(&cell->sheet, &finish->canvas_grain);
        else if (!copy_planes(cell->sheet.planes[plane],
                              cell->closed ? cell->closed->planes[plane] : NULL, SCU_A, 1, error))
            return false;
    }
    return true;
}

static bool open_working_copy(ScuCell *cell, const ScuFinish *finish, GError **error)
{
    bool starts_clear = finish->blend != SCU_BLEND_NORMAL;
    ScuTile *source = cell->closed ? cell->closed->working : starts_clear ? NULL : cell->before;
    cell->copies += !cell->closed && source;
    cell->working = scu_pool_take();
    return copy_planes((uint16_t *)cell->working->plane, source, 0, SCU_CHANNELS, error);
}

static bool open_clone(ScuCell *cell, const ScuTarget *target, const ScuFinish *finish,
                       GError **error)
{
    ScuRect source = scu_tile_rect(cell->sheet.pos);
    source.x += finish->clone_x;
    source.y += finish->clone_y;
    cell->clone = scu_pool_take();
    return copy_square(cell->clone, target->tiles, source, error);
}

static bool open_cell(ScuCell *cell, const ScuTarget *target, const ScuFinish *finish,
                      GError **error)
{
    cell->shown = scu_draft_copy(cell->closed ? cell->closed->shown : cell->before, error);
    cell->copies += !cell->closed && cell->before;
    bool ok = cell->shown && open_planes(cell, finish, error);
    if (ok && !paints_in_place(cell, finish)) {
        cell->pinned = scu_tile_pin(cell->before, error);
        ok = cell->pinned &&
             (finish->lays != SCU_LAYS_DABS || open_working_copy(cell, finish, error)) &&
             (finish->lays != SCU_LAYS_CLONE || open_clone(cell, target, finish, error));
    }
    snapshot_replace(&cell->closed, NULL);
    return ok;
}

/* The stroke is finished by itself, and then blended as a layer would be. */
static bool finish_blended(ScuCell *cell, const ScuFinish *finish, ScuPixels *shown, GError **error)
{
    ScuDraft *alone = scu_draft_new();
    ScuFinishing finishing = {&cell->sheet, scu_tile_pin(NULL, NULL), cell->clone,
                              .shown = scu_draft_write(alone)};
    SCU_KERNELS(scu_finish_kernels)->run(finish, &finishing, scu_tile_rect(cell->sheet.pos));
    g_autoptr(ScuTile) stroke = scu_draft_freeze(alone);

    ScuBlending how = SCU_PLAIN_BLENDING;
    how.blend = finish->blend;
    how.atop = finish->alpha_lock;
    g_autoptr(ScuTile) blended = NULL;
    if (!scu_compose_pair(cell->before, stroke, how, cell->sheet.pos, &blended, error))
        return false;
    const ScuPixels *pixels = scu_tile_pin(blended, error);
    if (!pixels)
        return false;
    *shown = *pixels;
    scu_tile_unpin(blended);
    return true;
}

static bool update_shown(ScuCell *cell, const ScuFinish *finish, ScuRect changed, ScuPixels *shown,
                         GError **error)
{
    ScuRect tile = scu_tile_rect(cell->sheet.pos);
    bool partly_selected = !scu_coverage_tile_is_full(cell->selected);
    if (partly_selected)
        changed = (ScuRect){tile.x, changed.y, tile.width, changed.height};

    if (finish->blend != SCU_BLEND_NORMAL) {
        changed = tile;
        if (!finish_blended(cell, finish, shown, error))
            return false;
    } else if (!finish->as_painted) {
        ScuFinishing finishing = {&cell->sheet, cell->pinned, cell->clone, finish->alpha_lock,
                                  shown};
        SCU_KERNELS(scu_finish_kernels)->run(finish, &finishing, changed);
    }
    if (partly_selected) {
        scu_selection_limit(shown, cell->pinned, finish->as_painted ? cell->working : shown,
                            scu_coverage_tile_values(cell->selected), changed.y - tile.y,
                            changed.height);
    }
    return true;
}

bool scu_cell_paint(ScuCell *cell, const ScuTarget *target, const ScuFinish *finish,
                    const ScuDab *dabs, const uint16_t *indices, size_t count, GError **error)
{
    if (!cell->shown && !open_cell(cell, target, finish, error))
        return false;
    ScuPixels *shown = scu_draft_write(cell->shown);
    bool in_place = paints_in_place(cell, finish);
    cell->sheet.paint = in_place ? shown : cell->working;

    const ScuDabKernels *kernels = SCU_KERNELS(scu_dab_kernels);
    ScuRect changed = {0};
    for (size_t i = 0; i < count; i++)
        changed = scu_rect_union(changed, kernels->stamp(&cell->sheet, &dabs[indices[i]]));
    return in_place || scu_rect_is_empty(changed) ||
           update_shown(cell, finish, changed, shown, error);
}

/* If either cannot be read to compare, the new one is no less right. */
static bool are_alike(ScuTile *a, ScuTile *b)
{
    const ScuPixels *a_pixels = scu_tile_pin(a, NULL), *b_pixels = scu_tile_pin(b, NULL);
    bool alike = a_pixels && b_pixels && memcmp(a_pixels, b_pixels, sizeof *a_pixels) == 0;
    if (a_pixels)
        scu_tile_unpin(a);
    if (b_pixels)
        scu_tile_unpin(b);
    return alike;
}

ScuTile *scu_cell_freeze(ScuCell *cell)
{
    g_autoptr(ScuTile) shown = scu_cell_show(cell);
    if (shown == cell->before || are_alike(shown, cell->before))
        return scu_tile_ref(cell->before);
    return cell->shown ? scu_draft_freeze(g_steal_pointer(&cell->shown)) : g_steal_pointer(&shown);
}

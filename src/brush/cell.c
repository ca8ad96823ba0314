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

static void copy_if_any(ScuPixels **to, const ScuPixels *from)
{
    if (!from)
        return;
    if (!*to)
        *to = scu_pool_take();
    **to = *from;
}

void scu_cell_keep(ScuCell *cell)
{
    copy_if_any(&cell->kept_shown, cell->shown ? scu_draft_read(cell->shown) : NULL);
    copy_if_any(&cell->kept_working, cell->working);
    copy_if_any(&cell->kept_planes, cell->planes);
}

static void close_cell(ScuCell *cell)
{
    g_clear_pointer(&cell->shown, scu_draft_discard);
    ScuPixels **buffers[] = {&cell->working,    &cell->planes,       &cell->clone,
                             &cell->kept_shown, &cell->kept_working, &cell->kept_planes};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        g_clear_pointer(buffers[i], scu_pool_give);
    cell->sheet = (ScuSheet){cell->sheet.pos};
}

void scu_cell_wipe(ScuCell *cell)
{
    if (!cell->kept_shown) {
        close_cell(cell);
        return;
    }
    *scu_draft_write(cell->shown) = *cell->kept_shown;
    copy_if_any(&cell->working, cell->kept_working);
    copy_if_any(&cell->planes, cell->kept_planes);
}

void scu_cell_clear(ScuCell *cell)
{
    close_cell(cell);
    if (cell->pinned)
        scu_tile_unpin(cell->before);
    scu_tile_unref(cell->selected);
}

static const ScuPixels *read_before(ScuCell *cell, GError **error)
{
    if (!cell->pinned)
        cell->pinned = scu_tile_pin(cell->before, error);
    return cell->pinned;
}

const ScuPixels *scu_cell_read(ScuCell *cell, GError **error)
{
    return cell->shown ? scu_draft_read(cell->shown) : read_before(cell, error);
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

static void open_planes(ScuCell *cell, const ScuFinish *finish)
{
    for (int plane = 0; plane < SCU_PLANES; plane++) {
        if (!finish->has_plane[plane])
            continue;
        if (!cell->planes)
            cell->planes = scu_pool_take();
        cell->sheet.planes[plane] = cell->planes->plane[plane];
        if (plane == SCU_PLANE_GRAIN)
            SCU_KERNELS(scu_dab_kernels)->lay_grain(&cell->sheet, &finish->canvas_grain);
        else
            memset(cell->planes->plane[plane], 0, sizeof cell->planes->plane[plane]);
    }
}

static bool open_cell(ScuCell *cell, const ScuTarget *target, const ScuFinish *finish,
                      GError **error)
{
    cell->shown = scu_draft_copy(cell->before, error);
    if (!cell->shown)
        return false;
    cell->copies += cell->before != NULL;
    open_planes(cell, finish);
    if (paints_in_place(cell, finish))
        return true;
    if (!read_before(cell, error))
        return false;

    if (finish->lays == SCU_LAYS_DABS) {
        bool starts_clear = finish->blend != SCU_BLEND_NORMAL;
        cell->working = scu_pool_take();
        *cell->working = starts_clear ? *scu_tile_pin(NULL, NULL) : *cell->pinned;
        cell->copies += cell->before && !starts_clear;
    } else if (finish->lays == SCU_LAYS_CLONE) {
        ScuRect source = scu_tile_rect(cell->sheet.pos);
        source.x += finish->clone_x;
        source.y += finish->clone_y;
        cell->clone = scu_pool_take();
        return copy_square(cell->clone, target->tiles, source, error);
    }
    return true;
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

/* If the old tile cannot be read to compare, the new one is no less right. */
static bool has_changed(const ScuCell *cell)
{
    const ScuPixels *before = scu_tile_pin(cell->before, NULL);
    if (!before)
        return true;
    bool differs = memcmp(before, scu_draft_read(cell->shown), sizeof *before) != 0;
    scu_tile_unpin(cell->before);
    return differs;
}

ScuTile *scu_cell_freeze(ScuCell *cell)
{
    if (!cell->shown || !has_changed(cell))
        return scu_tile_ref(cell->before);
    return scu_draft_freeze(g_steal_pointer(&cell->shown));
}

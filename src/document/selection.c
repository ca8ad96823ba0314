#include "document/selection.h"

#include "document/limit-kernels.h"

const char *const scu_select_mode_names[] = {"replace", "add", "subtract", "intersect", NULL};

/* As fuzzy sets, so that adding a shape twice is the same as adding it once. */
static ScuTile *combine_tiles(ScuTile *selected, ScuTile *shape, ScuSelectMode mode)
{
    bool whole_shape = scu_coverage_tile_is_full(shape);
    if (!shape || whole_shape) {
        if (mode == SCU_SELECT_ADD)
            return scu_tile_ref(whole_shape ? shape : selected);
        return whole_shape == (mode == SCU_SELECT_INTERSECT) ? scu_tile_ref(selected) : NULL;
    }
    ScuCoverage scratch[2];
    const uint8_t *a = scu_coverage_tile_values(selected, &scratch[0])->value;
    const uint8_t *b = scu_coverage_tile_values(shape, &scratch[1])->value;
    uint8_t flip_selected = mode == SCU_SELECT_ADD ? UINT8_MAX : 0;
    uint8_t flip_shape = mode == SCU_SELECT_INTERSECT ? 0 : UINT8_MAX;
    ScuCoverage combined;
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        uint8_t left = a[i] ^ flip_selected;
        uint8_t right = b[i] ^ flip_shape;
        combined.value[i] = MIN(left, right) ^ flip_selected;
    }
    return scu_coverage_tile_new(&combined);
}

ScuTile *scu_coverage_tile_of_rect(ScuTilePos pos, ScuRect rect)
{
    ScuRect part = scu_part_of_tile(pos, rect);
    if (scu_rect_is_empty(part))
        return NULL;
    if (scu_rect_area(part) == SCU_TILE_AREA)
        return scu_coverage_tile_full();
    ScuCoverage coverage = {0};
    for (int y = part.y; y < scu_rect_bottom(part); y++)
        memset(&coverage.value[y * SCU_TILE_SIDE + part.x], UINT8_MAX, part.width);
    return scu_coverage_tile_new(&coverage);
}

ScuTile *scu_selection_coverage(const ScuDocument *document, ScuTilePos pos)
{
    ScuTile *selected = scu_tile_map_get(document->selection, pos);
    if (document->has_selection && !selected)
        return NULL;
    g_autoptr(ScuTile) canvas = scu_coverage_tile_of_rect(pos, scu_document_rect(document));
    return selected ? combine_tiles(selected, canvas, SCU_SELECT_INTERSECT) : scu_tile_ref(canvas);
}

ScuRect scu_selection_reach(const ScuDocument *document)
{
    if (!document->has_selection)
        return scu_document_rect(document);
    ScuRect tiles = scu_tile_map_bounds(document->selection);
    return scu_rect_intersect(scu_tiles_rect(tiles), scu_document_rect(document));
}

typedef struct {
    const ScuTileMap *selection, *shape;
    ScuSelectMode mode;
} Combination;

static bool make_combined(void *context, ScuTileEntry entry, ScuTile **made,
                          G_GNUC_UNUSED GError **error)
{
    const Combination *combination = context;
    *made = combine_tiles(scu_tile_map_get(combination->selection, entry.pos),
                          scu_tile_map_get(combination->shape, entry.pos), combination->mode);
    return true;
}

void scu_selection_select_all(ScuDocument *draft)
{
    scu_selection_clear(draft);
    ScuRect tiles = scu_tiles_touching(scu_document_rect(draft));
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        scu_tile_map_set(&draft->selection, pos,
                         scu_coverage_tile_of_rect(pos, scu_document_rect(draft)));
    }
    draft->has_selection = true;
}

void scu_selection_combine(ScuDocument *draft, const ScuTileMap *shape, ScuSelectMode mode)
{
    /* With no selection everything can be painted, so that is what a shape is taken from. */
    if (!draft->has_selection && mode == SCU_SELECT_SUBTRACT)
        scu_selection_select_all(draft);
    if (!draft->has_selection || mode == SCU_SELECT_REPLACE) {
        scu_tile_map_replace(&draft->selection, scu_tile_map_ref(shape));
        draft->has_selection = true;
        return;
    }
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(draft->selection);
    g_autoptr(GArray) changing =
        scu_tile_map_list(mode == SCU_SELECT_INTERSECT ? before : shape, SCU_ALL_TILES);
    scu_tile_map_make(&draft->selection, changing, make_combined,
                      &(Combination){before, shape, mode}, NULL, NULL);
}

void scu_selection_clear(ScuDocument *draft)
{
    scu_tile_map_replace(&draft->selection, NULL);
    draft->has_selection = false;
}

bool scu_selection_is_everything(const ScuDocument *document)
{
    ScuRect tiles = scu_tiles_touching(scu_document_rect(document));
    for (size_t i = 0; document->has_selection && i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        g_autoptr(ScuTile) canvas = scu_coverage_tile_of_rect(pos, scu_document_rect(document));
        g_autoptr(ScuTile) left_out =
            combine_tiles(canvas, scu_tile_map_get(document->selection, pos), SCU_SELECT_SUBTRACT);
        if (left_out)
            return false;
    }
    return true;
}

void scu_selection_limit(ScuPixels *shown, const ScuPixels *before, const ScuPixels *unclipped,
                         const ScuCoverage *coverage, int first_row, int row_count)
{
    SCU_KERNELS(scu_limit_kernels)
        ->to_coverage(shown, before, unclipped, coverage, first_row * SCU_TILE_SIDE,
                      (first_row + row_count) * SCU_TILE_SIDE);
}

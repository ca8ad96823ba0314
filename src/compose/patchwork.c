#include "compose/patchwork.h"

#include "base/parallel.h"
#include "tile/backing.h"

typedef struct {
    float uniform[SCU_CHANNELS];
    ScuBacking *quads; /* the bytes of a ScuQuads, or NULL */
} StoredPatch;

struct ScuPatchwork {
    ScuRect tiles;
    StoredPatch *patches; /* row by row */
};

ScuPatchwork *scu_patchwork_new(ScuRect tiles)
{
    ScuPatchwork *patchwork = g_new(ScuPatchwork, 1);
    *patchwork = (ScuPatchwork){tiles, g_new0(StoredPatch, scu_rect_area(tiles))};
    return patchwork;
}

void scu_patchwork_free(ScuPatchwork *patchwork)
{
    for (size_t i = 0; i < scu_rect_area(patchwork->tiles); i++)
        scu_backing_unref(patchwork->patches[i].quads);
    g_free(patchwork->patches);
    g_free(patchwork);
}

static StoredPatch *patch_at(const ScuPatchwork *patchwork, ScuTilePos pos)
{
    return &patchwork->patches[(size_t)(pos.y - patchwork->tiles.y) * patchwork->tiles.width +
                               (pos.x - patchwork->tiles.x)];
}

typedef struct {
    ScuPatchwork *made;
    ScuPatchMaker maker;
    void *context;
} Making;

static bool make_patch(void *context, size_t index, GError **error)
{
    Making *making = context;
    ScuPatch patch;
    if (!making->maker(making->context, scu_nth_tile(making->made->tiles, index), &patch, error))
        return false;
    StoredPatch *stored = &making->made->patches[index];
    if (patch.is_uniform) {
        memcpy(stored->uniform, &patch.uniform, sizeof stored->uniform);
    } else {
        g_autoptr(GBytes) bytes = g_bytes_new(&patch.quads, sizeof patch.quads);
        stored->quads = scu_backing_new(bytes);
    }
    return true;
}

bool scu_patchwork_make(ScuPatchwork *patchwork, ScuRect tiles, ScuPatchMaker maker, void *context,
                        ScuProgress *progress, GError **error)
{
    g_autoptr(ScuPatchwork) made = scu_patchwork_new(scu_rect_intersect(tiles, patchwork->tiles));
    size_t count = scu_rect_area(made->tiles);
    if (!scu_parallel_try(count, make_patch, &(Making){made, maker, context}, progress, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        StoredPatch *place = patch_at(patchwork, scu_nth_tile(made->tiles, i));
        StoredPatch old = *place;
        *place = made->patches[i];
        made->patches[i] = old;
    }
    return true;
}

bool scu_patchwork_is_uniform(const ScuPatchwork *patchwork, ScuTilePos pos, ScuQuad *value)
{
    StoredPatch patch = {0};
    if (scu_rect_contains(patchwork->tiles, pos.x, pos.y))
        patch = *patch_at(patchwork, pos);
    memcpy(value, patch.uniform, sizeof *value);
    return !patch.quads;
}

bool scu_patchwork_read(const ScuPatchwork *patchwork, ScuTilePos pos, ScuRect part, ScuQuad *to,
                        ptrdiff_t stride, GError **error)
{
    const ScuBacking *backing = patch_at(patchwork, pos)->quads;
    g_autoptr(GBytes) bytes = backing->kind->read(backing, error);
    if (!bytes)
        return false;
    const float *from = g_bytes_get_data(bytes, NULL);
    for (int y = 0; y < part.height; y++)
        memcpy(to + y * stride, from + SCU_CHANNELS * scu_index_in_tile(part.x, part.y + y),
               part.width * sizeof(ScuQuad));
    return true;
}

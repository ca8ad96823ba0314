/* A patchwork is a sparse picture that is never rounded, for what a filter keeps between its
 * stages. It stays within the memory budget: what does not fit goes to the temporary file. */
#pragma once

#include "tile/pixels.h"

/* One pixel's channels. Paint is counted in fix15 steps. */
typedef float ScuQuad __attribute__((vector_size(SCU_CHANNELS * sizeof(float))));

typedef struct {
    alignas(64) ScuQuad at[SCU_TILE_AREA];
} ScuQuads;

/* A tile's worth, while it is being made. */
typedef struct {
    bool is_uniform;
    ScuQuad uniform;
    ScuQuads quads; /* undefined if it is uniform */
} ScuPatch;

typedef struct ScuPatchwork ScuPatchwork;

/* It starts as zeros, and is always so outside `tiles`. */
ScuPatchwork *scu_patchwork_new(ScuRect tiles);
void scu_patchwork_free(ScuPatchwork *patchwork);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPatchwork, scu_patchwork_free)

/* Makes the patches at those of its positions that lie within `tiles`, on all cores. The maker may
 * read the patchwork, which changes only once all of them are made. */
typedef bool (*ScuPatchMaker)(void *context, ScuTilePos pos, ScuPatch *made, GError **error);
bool scu_patchwork_make(ScuPatchwork *patchwork, ScuRect tiles, ScuPatchMaker maker, void *context,
                        ScuProgress *progress, GError **error);

bool scu_patchwork_is_uniform(const ScuPatchwork *patchwork, ScuTilePos pos, ScuQuad *value);
/* Copies part of a patch that is not uniform into rows that are `stride` pixels apart. */
bool scu_patchwork_read(const ScuPatchwork *patchwork, ScuTilePos pos, ScuRect part, ScuQuad *to,
                        ptrdiff_t stride, GError **error);

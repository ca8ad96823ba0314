/* A layered file's own merged picture shows what its writer made of the layers. Where ours differs,
 * that program mixes in linear light, say, or clips in another way. */
#pragma once

#include "formats/format.h"

enum { SCU_MOST_DIFFERING_TILES = 64 };

/* Some of the places where the two differ visibly: the first, so that it is quick to find them. */
typedef struct {
    size_t pixels; /* that differ there; 0 if the pictures agree */
    int count;
    ScuTilePos tiles[SCU_MOST_DIFFERING_TILES];
} ScuDifferences;

/* A blank picture is a writer's placeholder, and never differs. */
bool scu_stored_picture_compare(const ScuDocument *document, ScuTileMap *stored,
                                ScuDifferences *found, ScuProgress *progress, GError **error);
/* How many pixels of another document differ at those places. */
bool scu_stored_picture_count(const ScuDocument *document, ScuTileMap *stored,
                              const ScuDifferences *where, size_t *pixels, GError **error);

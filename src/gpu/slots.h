/* Which tile is in which slot of the GPU's atlas. It goes by revisions and holds no tiles. */
#pragma once

#include "tile/tile.h"

typedef struct ScuSlots ScuSlots;

/* All empty. */
ScuSlots *scu_slots_new(size_t capacity);
void scu_slots_free(ScuSlots *slots);
size_t scu_slots_filled(const ScuSlots *slots);

/* What a slot's contents go by. It is never 0. */
uint64_t scu_slot_key(const ScuTile *tile);

/* A batch begins: until the next, no slot that is found or claimed is given to another tile. */
void scu_slots_begin(ScuSlots *slots);
/* The slot, or SCU_NO_SLOT. Many threads may call this together. */
int scu_slots_find(ScuSlots *slots, uint64_t key);
/* Gives a key that has none the slot that was used longest ago. The batch must fit. */
int scu_slots_claim(ScuSlots *slots, uint64_t key);

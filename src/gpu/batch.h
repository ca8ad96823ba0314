/* Some positions of a plan, in the form that the GPU's kernel reads. */
#pragma once

#include "compose/plan.h"
#include "gpu/card.h"
#include "gpu/slots.h"

/* A tile on its way to the atlas. */
typedef struct {
    ScuTile *tile;
    const ScuFloating *floating; /* to lay over it first, or NULL */
    ScuTilePos pos;
    int slot;
} ScuPendingTile;

typedef struct ScuBatch ScuBatch;

ScuBatch *scu_batch_new(void);
void scu_batch_free(ScuBatch *batch);

/* Gives how many positions a batch of this plan may have. */
size_t scu_batch_set_plan(ScuBatch *batch, const ScuPlan *plan, int level);
/* Resolves positions on all cores, and gives the most slots that they can need. */
size_t scu_batch_resolve(ScuBatch *batch, const ScuTilePos *positions, size_t count,
                         ScuSlots *slots);
/* Finds slots for the tiles that had none, and lists them as ScuPendingTile. */
GArray *scu_batch_claim_slots(ScuBatch *batch, ScuSlots *slots);

const ScuDispatch *scu_batch_dispatch(const ScuBatch *batch);

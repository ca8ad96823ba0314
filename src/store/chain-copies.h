/* Copies differences from one file into another as they are, each with the chain of blobs that it
 * is made from, and no blob twice. */
#pragma once

#include "store/differences.h"

typedef struct {
    ScuRun original;  /* in the source */
    ScuRun run, base; /* in the new file */
} ScuChainCopy;

typedef struct {
    ScuFile *source;
    GHashTable *copies; /* a ScuChainCopy by the id of its original */
    /* Sets the blob's id. */
    bool (*store)(void *context, GBytes *bytes, ScuBlob *blob, GError **error);
    void *context;
} ScuChainCopier;

/* NULL if the chain cannot be read, or with an error if it cannot be written. */
const ScuChainCopy *scu_chain_copy(ScuChainCopier *copier, ScuRun original, GError **error);
/* NULL unless it has been copied. */
const ScuChainCopy *scu_chain_find_copy(const ScuChainCopier *copier, ScuRun original);

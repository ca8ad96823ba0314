#include "store/chain-copies.h"

#include "store/ids.h"

const ScuChainCopy *scu_chain_find_copy(const ScuChainCopier *copier, ScuRun original)
{
    const ScuChainCopy *copy = scu_ids_get(copier->copies, original.blob_id);
    return copy && scu_runs_have_same_tile(copy->original, original) ? copy : NULL;
}

static GBytes *read_from_source(const ScuChainCopier *copier, ScuRun run, ScuRun *base)
{
    g_auto(ScuLoan) loan = scu_file_borrow(copier->source);
    return scu_run_is_difference(run) ? scu_difference_read(loan.rows, run, base, NULL)
                                      : scu_rows_get_blob(loan.rows, scu_run_blob(run), NULL);
}

const ScuChainCopy *scu_chain_copy(ScuChainCopier *copier, ScuRun original, GError **error)
{
    const ScuChainCopy *known = scu_chain_find_copy(copier, original);
    if (known)
        return known;
    ScuChainCopy copy = {original};
    g_autoptr(GBytes) bytes = read_from_source(copier, original, &copy.base);
    if (!bytes)
        return NULL;
    if (scu_run_has_blob(copy.base)) {
        const ScuChainCopy *base = scu_chain_copy(copier, copy.base, error);
        if (!base)
            return NULL;
        copy.base = base->run;
        g_autoptr(GBytes) as_read = bytes;
        bytes = scu_difference_rebase(as_read, copy.base);
    }
    ScuBlob blob = scu_blob_describe(bytes);
    if (!copier->store(copier->context, bytes, &blob, error))
        return NULL;
    copy.run = scu_run_of_blob(original.kind, blob);
    copy.run.cost = original.cost;
    copy.run.size += copy.base.size;
    scu_ids_put(copier->copies, original.blob_id, g_memdup2(&copy, sizeof copy));
    return scu_chain_find_copy(copier, original);
}

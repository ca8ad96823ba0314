#include "document/painting.h"

#include "base/error.h"
#include "tile/pool.h"

struct ScuPainting {
    ScuDocument *document; /* the history's, where this thread can borrow it without a lock */
    ScuDocument *preview;
    ScuHistory *history;
    const ScuKeeperKind *keeper_kind;
    void *keeper;
    ScuShowEdit show_edit;
    void *edit;
    ScuAnnotation annotation;
    void *flow;
    GDestroyNotify free_flow;
};

ScuPainting *scu_painting_resume(ScuTimeline *taken)
{
    ScuPainting *painting = g_atomic_rc_box_new0(ScuPainting);
    painting->document = scu_document_ref(taken->document);
    painting->history = scu_history_new(taken);
    return painting;
}

ScuPainting *scu_painting_new(ScuDocument *taken)
{
    g_autoptr(ScuDocument) document = taken;
    return scu_painting_resume(scu_timeline_new(document));
}

ScuPainting *scu_painting_ref(ScuPainting *painting)
{
    return g_atomic_rc_box_acquire(painting);
}

static void clear_painting(void *data)
{
    ScuPainting *painting = data;
    scu_painting_set_annotation(painting, (ScuAnnotation){0});
    scu_painting_keep_flow(painting, NULL, NULL);
    scu_document_unref(painting->document);
    scu_document_unref(painting->preview);
    if (painting->keeper)
        painting->keeper_kind->free(painting->keeper);
    scu_history_free(painting->history);
}

void scu_painting_unref(ScuPainting *painting)
{
    g_atomic_rc_box_release_full(painting, clear_painting);
}

void scu_painting_set_keeper(ScuPainting *painting, const ScuKeeperKind *kind, void *taken)
{
    g_assert(!painting->keeper);
    painting->keeper_kind = kind;
    painting->keeper = taken;
}

void *scu_painting_keeper(const ScuPainting *painting)
{
    return painting->keeper;
}

ScuHistory *scu_painting_history(const ScuPainting *painting)
{
    return painting->history;
}

ScuDocument *scu_painting_overview(ScuPainting *painting)
{
    return painting->keeper ? painting->keeper_kind->overview(painting->keeper) : NULL;
}

const ScuDocument *scu_painting_document(const ScuPainting *painting)
{
    return painting->document;
}

int scu_painting_undo_count(const ScuPainting *painting)
{
    int steps;
    scu_history_count(painting->history, &steps, &(int){0});
    return steps;
}

int scu_painting_redo_count(const ScuPainting *painting)
{
    int steps;
    scu_history_count(painting->history, &(int){0}, &steps);
    return steps;
}

/* Only a keeper lets steps leave memory, so there is one whenever this is called. */
static ScuChange *load_step(void *context, int step, GError **error)
{
    const ScuPainting *painting = context;
    return painting->keeper_kind->load_step(painting->keeper, step, error);
}

char *scu_painting_step_label(ScuPainting *painting, int index)
{
    g_autoptr(ScuChange) change =
        scu_history_change(painting->history, index, load_step, painting, NULL);
    return change ? g_strdup(change->label) : NULL;
}

static void tell_keeper(const ScuPainting *painting)
{
    if (painting->keeper)
        painting->keeper_kind->changed(painting->keeper);
}

char *scu_painting_memo(const ScuPainting *painting)
{
    return scu_history_memo(painting->history);
}

void scu_painting_set_memo(ScuPainting *painting, const char *memo)
{
    g_autofree char *valid = g_utf8_make_valid(memo, -1);
    scu_history_set_memo(painting->history, valid);
    tell_keeper(painting);
}

void scu_painting_set_timelapse(ScuPainting *painting, ScuTimelapseSettings timelapse)
{
    scu_history_set_timelapse(painting->history, timelapse);
    tell_keeper(painting);
}

void scu_painting_keep_flow(ScuPainting *painting, void *taken, GDestroyNotify free)
{
    if (painting->flow)
        painting->free_flow(painting->flow);
    painting->flow = taken;
    painting->free_flow = free;
}

void *scu_painting_take_flow(ScuPainting *painting)
{
    return g_steal_pointer(&painting->flow);
}

static void replace_document(ScuPainting *painting, ScuDocument *taken)
{
    scu_painting_keep_flow(painting, NULL, NULL);
    scu_painting_set_preview(painting, NULL);
    scu_document_unref(painting->document);
    painting->document = taken;
}

static void set_document(ScuPainting *painting, ScuDocument *taken)
{
    replace_document(painting, taken);
    tell_keeper(painting);
}

bool scu_painting_amend(ScuPainting *painting, ScuDocument *taken, ScuAmending how, GError **error)
{
    g_autoptr(ScuDocument) later = taken;
    if (!scu_history_amend(painting->history, later, load_step, painting, error))
        return false;
    replace_document(painting, g_steal_pointer(&later));
    if (how == SCU_AMEND_AND_SAVE)
        tell_keeper(painting);
    return true;
}

void scu_painting_commit(ScuPainting *painting, ScuDocument *taken, const char *label)
{
    ScuChange *change = scu_change_between(label, painting->document, taken);
    scu_history_advance(painting->history, taken, change);
    set_document(painting, taken);
}

void scu_painting_activate(ScuPainting *painting, ScuLayerId layer, bool mask)
{
    ScuDocument *draft = scu_document_copy(painting->document);
    draft->active = layer;
    draft->mask_active = mask;
    scu_history_advance(painting->history, draft, NULL);
    set_document(painting, draft);
}

bool scu_painting_travel(ScuPainting *painting, int steps, GError **error)
{
    ScuDocument *reached = scu_history_travel(painting->history, steps, load_step, painting, error);
    if (reached)
        set_document(painting, reached);
    return reached;
}

bool scu_painting_check_idle(const ScuPainting *painting, GError **error)
{
    return !painting->show_edit || scu_fail(error, SCU_ERROR_BUSY, "A stroke is under way");
}

bool scu_painting_begin_edit(ScuPainting *painting, ScuShowEdit show, void *edit, GError **error)
{
    if (!scu_painting_check_idle(painting, error))
        return false;
    scu_painting_set_preview(painting, NULL);
    painting->show_edit = show;
    painting->edit = edit;
    scu_pool_begin_hurry();
    return true;
}

void scu_painting_end_edit(ScuPainting *painting)
{
    if (painting->show_edit)
        scu_pool_end_hurry();
    painting->show_edit = NULL;
}

void scu_painting_set_preview(ScuPainting *painting, ScuDocument *taken)
{
    scu_document_unref(painting->preview);
    painting->preview = taken;
    if (!taken)
        scu_painting_set_unfinished(painting, NULL);
}

void scu_painting_set_unfinished(ScuPainting *painting, ScuUnfinished *taken)
{
    if (scu_history_set_unfinished(painting->history, taken))
        tell_keeper(painting);
}

void *scu_painting_edit(const ScuPainting *painting, ScuShowEdit show)
{
    return painting->show_edit == show ? painting->edit : NULL;
}

void scu_painting_set_annotation(ScuPainting *painting, ScuAnnotation taken)
{
    if (painting->annotation.add)
        painting->annotation.free(painting->annotation.state);
    painting->annotation = taken;
}

bool scu_painting_shows_document(const ScuPainting *painting)
{
    return !painting->show_edit && !painting->preview;
}

ScuDocument *scu_painting_shown(ScuPainting *painting, GError **error)
{
    g_autoptr(ScuDocument) shown =
        painting->show_edit
            ? painting->show_edit(painting->edit, error)
            : scu_document_ref(painting->preview ? painting->preview : painting->document);
    const ScuAnnotation *annotation = &painting->annotation;
    return shown && annotation->add ? annotation->add(annotation->state, shown, error)
                                    : g_steal_pointer(&shown);
}

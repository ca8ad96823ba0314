#include "document/painting.h"

#include "base/error.h"
#include "document/change.h"

struct ScuPainting {
    ScuDocument *document;
    ScuDocument *preview;
    GPtrArray *changes; /* of ScuChange, oldest first */
    int done;           /* how many of them the document has */
    ScuShowEdit show_edit;
    void *edit;
};

static void unref_change(void *change)
{
    scu_change_unref(change);
}

ScuPainting *scu_painting_new(ScuDocument *taken)
{
    ScuPainting *painting = g_atomic_rc_box_new0(ScuPainting);
    painting->document = taken;
    painting->changes = g_ptr_array_new_with_free_func(unref_change);
    return painting;
}

ScuPainting *scu_painting_ref(ScuPainting *painting)
{
    return g_atomic_rc_box_acquire(painting);
}

static void clear_painting(void *data)
{
    ScuPainting *painting = data;
    scu_document_unref(painting->document);
    scu_document_unref(painting->preview);
    g_ptr_array_unref(painting->changes);
}

void scu_painting_unref(ScuPainting *painting)
{
    g_atomic_rc_box_release_full(painting, clear_painting);
}

const ScuDocument *scu_painting_document(const ScuPainting *painting)
{
    return painting->document;
}

int scu_painting_undo_count(const ScuPainting *painting)
{
    return painting->done;
}

int scu_painting_redo_count(const ScuPainting *painting)
{
    return (int)painting->changes->len - painting->done;
}

static void set_document(ScuPainting *painting, ScuDocument *taken)
{
    scu_painting_set_preview(painting, NULL);
    scu_document_unref(painting->document);
    painting->document = taken;
}

void scu_painting_commit(ScuPainting *painting, ScuDocument *taken, const char *label)
{
    g_ptr_array_set_size(painting->changes, painting->done++);
    g_ptr_array_add(painting->changes,
                    scu_change_new(label, scu_excerpt_take(painting->document, taken),
                                   scu_excerpt_take(taken, painting->document)));
    set_document(painting, taken);
}

void scu_painting_activate(ScuPainting *painting, ScuLayerId layer, bool mask)
{
    ScuDocument *draft = scu_document_copy(painting->document);
    draft->active = layer;
    draft->mask_active = mask;
    set_document(painting, draft);
}

bool scu_painting_travel(ScuPainting *painting, int steps, GError **error)
{
    g_autoptr(ScuDocument) reached = scu_document_ref(painting->document);
    bool back = steps < 0;
    for (int step = 0; reached && step < ABS(steps); step++) {
        const ScuChange *change =
            painting->changes->pdata[back ? painting->done - 1 - step : painting->done + step];
        g_autoptr(ScuDocument) left = reached;
        reached = scu_excerpt_apply(left, back ? change->after : change->before,
                                    back ? change->before : change->after, error);
    }
    if (!reached)
        return false;
    painting->done += steps;
    set_document(painting, g_steal_pointer(&reached));
    return true;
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
    return true;
}

void scu_painting_end_edit(ScuPainting *painting)
{
    painting->show_edit = NULL;
}

void scu_painting_set_preview(ScuPainting *painting, ScuDocument *taken)
{
    scu_document_unref(painting->preview);
    painting->preview = taken;
}

ScuDocument *scu_painting_shown(ScuPainting *painting, GError **error)
{
    if (painting->show_edit)
        return painting->show_edit(painting->edit, error);
    return scu_document_ref(painting->preview ? painting->preview : painting->document);
}

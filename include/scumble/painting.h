/* A painting is the current document and its history. One thread at a time may use it. */
#pragma once

#include <scumble/document.h>

G_BEGIN_DECLS

typedef struct ScuPainting ScuPainting;

SCU_API ScuPainting *scu_painting_ref(ScuPainting *painting);
SCU_API void scu_painting_unref(ScuPainting *painting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPainting, scu_painting_unref)

/* The last finished state, borrowed until the next change. Take a reference to keep it or to hand
 * it to another thread: that is a snapshot, and it costs nothing. */
SCU_API const ScuDocument *scu_painting_document(const ScuPainting *painting);

SCU_API int scu_painting_undo_count(const ScuPainting *painting);
SCU_API int scu_painting_redo_count(const ScuPainting *painting);
/* The name of the command that made a step, counted from the oldest that can be undone. NULL if
 * there is no such step or it cannot be read. The caller frees it. */
SCU_API char *scu_painting_step_label(ScuPainting *painting, int index);

/* A short text of the program's own, such as where its view was. It is saved with the painting, but
 * is no undo step and is left out of a copy that is handed over. The caller frees it. It comes from
 * a file, so it may be anything. */
SCU_API char *scu_painting_memo(const ScuPainting *painting);
SCU_API void scu_painting_set_memo(ScuPainting *painting, const char *memo);

G_END_DECLS

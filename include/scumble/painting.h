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

G_END_DECLS

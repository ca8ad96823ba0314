/* A small copy of a document's picture, which follows it from state to state by composing only what
 * changed, and a slice at a time. It has 8 bits a channel. */
#pragma once

#include "document/planning.h"

enum { SCU_MINIATURE_SIDE = 2048 };

/* All zero is one of nothing yet. */
typedef struct {
    ScuDocument *document;
    ScuTileMap *tiles; /* one that stays the same keeps its handle */
    GArray *stale;     /* the document's ScuTileEntry that it does not show yet, or NULL */
    ScuPlan *plan;     /* of the document, while any are stale */
} ScuMiniature;

/* How often a canvas is halved, and the pixels that are left. */
int scu_miniature_coarseness(const ScuCanvas *canvas);
ScuRect scu_miniature_rect(const ScuCanvas *canvas);

void scu_miniature_clear(ScuMiniature *miniature);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuMiniature, scu_miniature_clear)

/* Makes it a finished one of that document, with tiles that are known to be right. */
void scu_miniature_set(ScuMiniature *miniature, const ScuDocument *document,
                       const ScuTileMap *tiles);
/* Turns it to another document, whether or not it has finished with the last. */
void scu_miniature_aim(ScuMiniature *miniature, const ScuDocument *document);

static inline bool scu_miniature_is_finished(const ScuMiniature *miniature)
{
    return !miniature->stale;
}

/* Some milliseconds of the work, or all of it. */
bool scu_miniature_work(ScuMiniature *miniature, GError **error);
bool scu_miniature_finish(ScuMiniature *miniature, ScuProgress *progress, GError **error);

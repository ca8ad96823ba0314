/* Changing a painting. */
#pragma once

#include "document/history.h"

#include <scumble/painting.h>

/* Takes a settled draft. */
ScuPainting *scu_painting_new(ScuDocument *taken);
/* Takes a timeline. If any of its steps are not in memory, the painting needs a keeper. */
ScuPainting *scu_painting_resume(ScuTimeline *taken);

/* Takes a settled draft, which becomes the document, as one undo step. */
void scu_painting_commit(ScuPainting *painting, ScuDocument *taken, const char *label);

typedef enum {
    SCU_AMEND_AND_SAVE,
    SCU_AMEND_QUIETLY, /* autosave leaves it to the next change, or to closing */
} ScuAmending;

/* Takes a draft in which time has passed, which becomes the document as if the last step had led
 * to it. The steps that could be redone no longer fit, and go. */
bool scu_painting_amend(ScuPainting *painting, ScuDocument *taken, ScuAmending how, GError **error);
/* Holds what src/wet/ has worked out for the document, until that changes or this is taken. */
void scu_painting_keep_flow(ScuPainting *painting, void *taken, GDestroyNotify free);
void *scu_painting_take_flow(ScuPainting *painting);

/* Which layer takes paint. This is no undo step. */
void scu_painting_activate(ScuPainting *painting, ScuLayerId layer, bool mask);

/* Goes back (negative) or forward through that many steps, or as many as there are. */
bool scu_painting_travel(ScuPainting *painting, int steps, GError **error);

/* A live edit, such as a stroke, has the painting to itself until it ends. When the screen wants
 * it, `show` gives a new reference to a document with the work so far. */
typedef ScuDocument *(*ScuShowEdit)(void *edit, GError **error);
bool scu_painting_begin_edit(ScuPainting *painting, ScuShowEdit show, void *edit, GError **error);
void scu_painting_end_edit(ScuPainting *painting);
/* The one under way, if it is shown by that function; or else NULL. */
void *scu_painting_edit(const ScuPainting *painting, ScuShowEdit show);
/* False, with SCU_ERROR_BUSY, during one. */
bool scu_painting_check_idle(const ScuPainting *painting, GError **error);

/* Takes a document to show in place of the real one until the next change. NULL ends that. */
void scu_painting_set_preview(ScuPainting *painting, ScuDocument *taken);
/* Takes what is to be saved of that, or NULL. It ends with the preview. */
void scu_painting_set_unfinished(ScuPainting *painting, ScuUnfinished *taken);

/* This is no undo step. */
void scu_painting_set_timelapse(ScuPainting *painting, ScuTimelapseSettings timelapse);

/* What adds to the picture for the screen alone. `add` gives a new reference. */
typedef struct {
    ScuDocument *(*add)(void *state, const ScuDocument *shown, GError **error);
    void *state;
    GDestroyNotify free;
} ScuAnnotation;

/* Takes it, in place of any other. All zero is none. */
void scu_painting_set_annotation(ScuPainting *painting, ScuAnnotation taken);

/* Whether there is neither a live edit nor a preview. */
bool scu_painting_shows_document(const ScuPainting *painting);
/* A new reference to what the screen should show: a live edit, a preview or the document. As it may
 * hold drafts, it is for the painting's own thread, and only until the edit goes on. */
ScuDocument *scu_painting_shown(ScuPainting *painting, GError **error);

/* A new reference to the picture as its file last stored it, or NULL if there is none or the
 * painting has changed since. It is a coarse document of one layer, with the background in it, 8
 * bits a channel and no side above 2048, so it costs little however large the painting is. */
ScuDocument *scu_painting_overview(ScuPainting *painting);

/* A keeper is what holds a painting in a file. It is supplied from above. */
typedef struct {
    void (*changed)(void *keeper);
    ScuStepLoader load_step;
    ScuDocument *(*overview)(void *keeper);
    GDestroyNotify free;
} ScuKeeperKind;

/* Takes the keeper, for as long as the painting lives. */
void scu_painting_set_keeper(ScuPainting *painting, const ScuKeeperKind *kind, void *taken);
/* These two are borrowed. There may be no keeper. */
void *scu_painting_keeper(const ScuPainting *painting);
ScuHistory *scu_painting_history(const ScuPainting *painting);

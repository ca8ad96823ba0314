/* A painting's document and its undo steps, shared between the thread that paints and the one that
 * saves. Every function is thread-safe.
 *
 * Steps are numbered from the painting's beginning, and step n leads from state n to state n + 1.
 * The latest are in memory. Older ones may be only in a file, or forgotten. */
#pragma once

#include "document/unfinished.h"

typedef struct ScuHistory ScuHistory;

typedef struct {
    bool enabled;  /* whether the steps to come are filmed */
    int budget_mb; /* for the frames in the file */
} ScuTimelapseSettings;

#define SCU_DEFAULT_TIMELAPSE ((ScuTimelapseSettings){true, 256})
enum { SCU_MAX_TIMELAPSE_MB = 1 << 24 };

/* What is saved with a painting but is no part of its document, so that undo leaves it alone. */
typedef struct {
    GRefString *memo;
    GRefString
        *unknown; /* a JSON object: those members of its file's header that mean nothing here */
    ScuTimelapseSettings timelapse;
} ScuPaintingSettings;

/* All of a history at one moment. first <= position <= end, and held <= kept <= end. */
typedef struct {
    ScuDocument *document;
    ScuPaintingSettings settings;
    ScuUnfinished *unfinished; /* an edit of that document, or NULL */
    int first, end;            /* the steps that there are */
    int position;              /* the document's state */
    int kept;                  /* the steps before this one are in the file */
    int held;                  /* this one and those after it are in memory */
    GPtrArray *changes;        /* of ScuChange: those */
    uint64_t version;          /* rises whenever there is something new to save */
} ScuTimeline;

void scu_timeline_free(ScuTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuTimeline, scu_timeline_free)
/* Borrowed, or NULL if it is not in memory. */
ScuChange *scu_timeline_change(const ScuTimeline *timeline, int step);
/* A timeline of that document alone. */
ScuTimeline *scu_timeline_new(const ScuDocument *document);
/* Forgets the steps before one, which is not past the position. */
void scu_timeline_forget(ScuTimeline *timeline, int first);

/* Gives a new reference to a step from the file. */
typedef ScuChange *(*ScuStepLoader)(void *context, int step, GError **error);

/* Takes the timeline. */
ScuHistory *scu_history_new(ScuTimeline *taken);
void scu_history_free(ScuHistory *history);

ScuTimeline *scu_history_snapshot(ScuHistory *history);
uint64_t scu_history_version(ScuHistory *history);
void scu_history_count(ScuHistory *history, int *undo_steps, int *redo_steps);
char *scu_history_memo(ScuHistory *history);
ScuTimelapseSettings scu_history_timelapse(ScuHistory *history);
/* A new reference, or NULL. */
ScuUnfinished *scu_history_unfinished(ScuHistory *history);

/* These are for the thread that paints. */

/* Takes the change that leads to the document, or NULL if that is no step. */
void scu_history_advance(ScuHistory *history, const ScuDocument *document, ScuChange *taken);
/* Makes the last step, if there is one, lead to that document instead, and drops those after it. */
bool scu_history_amend(ScuHistory *history, const ScuDocument *document, ScuStepLoader load,
                       void *context, GError **error);
void scu_history_set_memo(ScuHistory *history, const char *memo);
void scu_history_set_timelapse(ScuHistory *history, ScuTimelapseSettings timelapse);
/* Takes it, or NULL. It lasts until the document changes. False if there was none and is none. */
bool scu_history_set_unfinished(ScuHistory *history, ScuUnfinished *taken);
/* Goes as many of the steps as there are, and gives a new reference to the document there. */
ScuDocument *scu_history_travel(ScuHistory *history, int steps, ScuStepLoader load, void *context,
                                GError **error);
/* A new reference to a step, counted from the oldest. */
ScuChange *scu_history_change(ScuHistory *history, int index, ScuStepLoader load, void *context,
                              GError **error);

/* These are for the thread that saves. */

/* Says that a snapshot's steps are in the file, so that memory need not hold them. */
void scu_history_mark_kept(ScuHistory *history, const ScuTimeline *saved);
/* Forgets the kept steps before one. It refuses if the painter has gone back among them. */
bool scu_history_forget(ScuHistory *history, int first);

/* The thread that owns the session. The front end's thread posts jobs, which run in order, and
 * reads the snapshots and frames that come back; it never waits for either.
 *
 * It emits SCU_EVENT_OPENED, SCU_EVENT_DOCUMENT, SCU_EVENT_FRAME and SCU_EVENT_BUSY. */
#pragma once

#include "interact/core/loop.h"

#include <scumble/session.h>

typedef struct ScuEngine ScuEngine;

typedef void (*ScuFailureFunc)(void *owner, const GError *error);

/* `failed` is called whenever a job fails, to tell the painter. */
ScuEngine *scu_engine_new(ScuLoop *loop, ScuFailureFunc failed, void *owner);
/* Finishes the jobs that have been posted, closes the painting and ends the threads. Later jobs are
 * dropped. */
void scu_engine_stop(ScuEngine *self);
void scu_engine_free(ScuEngine *self);

/* The latest snapshot, borrowed until the next dispatch; NULL if no painting is open. */
const ScuDocument *scu_engine_document(ScuEngine *self);
int scu_engine_undo_count(ScuEngine *self);
int scu_engine_redo_count(ScuEngine *self);

/* Frames are composed for this view. */
void scu_engine_set_view(ScuEngine *self, const ScuView *view);
const ScuView *scu_engine_view(ScuEngine *self);
/* Shows a frame of the animation in place of the active one, until it is 0. */
void scu_engine_play_frame(ScuEngine *self, ScuLayerId frame);
ScuLayerId scu_engine_played_frame(ScuEngine *self);
void scu_engine_set_proof(ScuEngine *self, ScuProof proof);
ScuProof scu_engine_proof(ScuEngine *self);
/* NULL, as at first, for sRGB. */
void scu_engine_set_screen_profile(ScuEngine *self, GBytes *profile);
/* Borrowed likewise, and perhaps NULL. */
ScuFrame *scu_engine_frame(ScuEngine *self);
/* Gives the thread a moment to finish its jobs, and takes their frame. Toolkits hand over the pen's
 * motion just before they draw, so without this the paint would always be a frame late. False
 * if the thread is still at work. */
bool scu_engine_catch_up(ScuEngine *self, int microseconds);

typedef struct {
    /* Runs on the engine's thread or, for a background job, on another with no session. */
    bool (*work)(ScuSession *session, void *data, ScuProgress *progress, GError **error);
    /* Optional. Runs in a dispatch, after SCU_EVENT_DOCUMENT, unless the owner is forgotten. */
    void (*done)(void *owner, void *data, const GError *error);
    void *owner;
    void *data;
    GDestroyNotify free_data; /* runs on the front end's thread */
    /* Shown with a progress bar and a Cancel button if the job lasts. NULL for neither. */
    const char *title;
    ScuProgress *progress; /* optional: one of the caller's own, to cancel it with */
    bool background;       /* it reads only snapshots, so painting goes on meanwhile */
    bool closes;           /* once it has worked, the session's painting counts as none */
    bool silent;           /* `done` deals with failure, and the painter is not told */
    bool flows;            /* it only lets paint flow, which comes too often to be an event */
} ScuJob;

void scu_engine_post(ScuEngine *self, const ScuJob *job);
/* Emits SCU_EVENT_DOCUMENT if paint has flowed since the last. */
void scu_engine_announce_flow(ScuEngine *self);
/* No `done` is called for that owner from now on. */
void scu_engine_forget(ScuEngine *self, const void *owner);
/* Tells the painter of an error, as for a job that is not silent. */
void scu_engine_report(ScuEngine *self, const GError *error);

/* The oldest unfinished job that has a title, borrowed until the next dispatch; or NULL. */
const ScuJob *scu_engine_busy_with(ScuEngine *self, double *seconds);
/* Whether every job has finished and the frame is complete. */
bool scu_engine_is_idle(ScuEngine *self);
/* How long the last frame took to compose. */
gint64 scu_engine_compose_microseconds(ScuEngine *self);
ScuDisplayStats scu_engine_display_stats(ScuEngine *self);

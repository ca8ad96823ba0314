/* The thread that owns the session, as the window sees it. The window posts jobs, which run in
 * order, and reads the snapshots and frames that come back; it never waits for either.
 *
 * Call everything here on the window's thread, where these signals are emitted too:
 *
 *     "opened"   another painting has replaced the last, or the last has been closed
 *     "changed"  the document or its history has changed; it follows "opened" too
 *     "frame"    there is a new frame to draw
 *     "busy"     a job that can be cancelled has been posted
 *     "failed"   a job has failed, with a sentence for the painter
 */
#pragma once

#include <glib-object.h>
#include <scumble/display.h>
#include <scumble/session.h>

G_DECLARE_FINAL_TYPE(StudioEngine, studio_engine, STUDIO, ENGINE, GObject)

StudioEngine *studio_engine_new(void);
/* Finishes the jobs that have been posted, closes the painting and ends the thread. */
void studio_engine_stop(StudioEngine *self);

/* The latest snapshot, borrowed until the main loop turns; NULL if no painting is open. */
const ScuDocument *studio_engine_document(StudioEngine *self);
int studio_engine_undo_count(StudioEngine *self);
int studio_engine_redo_count(StudioEngine *self);

/* Frames are composed for this view. */
void studio_engine_set_view(StudioEngine *self, const ScuView *view);
const ScuView *studio_engine_view(StudioEngine *self);
/* Shows a frame of the animation in place of the active one, until it is 0. */
void studio_engine_play_frame(StudioEngine *self, ScuLayerId frame);
/* NULL, as at first, for sRGB. */
void studio_engine_set_screen_profile(StudioEngine *self, GBytes *profile);
/* Borrowed likewise, and perhaps NULL. */
ScuFrame *studio_engine_frame(StudioEngine *self);
/* Gives the thread a moment to finish its jobs, and takes their frame. GTK hands over the pen's
 * motion just before it draws, so without this the paint would always be a frame late.
 * False if the thread is still at work. */
bool studio_engine_catch_up(StudioEngine *self, int microseconds);

typedef struct {
    /* Runs on the engine's thread, or for a job that is `aside`, on another with no session. */
    bool (*work)(ScuSession *session, void *data, ScuProgress *progress, GError **error);
    /* Optional. Runs on the window's thread after "changed", unless the owner has gone. */
    void (*done)(void *owner, void *data, const GError *error);
    void *owner; /* a GObject, or NULL */
    void *data;
    GDestroyNotify free_data; /* runs on the window's thread */
    /* Shown with a progress bar and a Cancel button if the job lasts. NULL for neither. */
    const char *title;
    ScuProgress *progress; /* optional: one of the caller's own, to cancel it with */
    bool aside;            /* it reads only snapshots, so painting goes on meanwhile */
    bool closes;           /* once it has worked, the session's painting counts as none */
    bool silent;           /* `done` deals with failure, and "failed" is not emitted */
} StudioJob;

void studio_engine_post(StudioEngine *self, const StudioJob *job);

/* The oldest unfinished job that has a title, borrowed until the main loop turns; or NULL. */
const StudioJob *studio_engine_busy_with(StudioEngine *self, double *seconds);
/* Whether every job has finished and the frame is complete. */
bool studio_engine_is_idle(StudioEngine *self);
/* How long the last frame took to compose. */
gint64 studio_engine_compose_microseconds(StudioEngine *self);
ScuDisplayStats studio_engine_display_stats(StudioEngine *self);

/* The file is worked on in turns. The painting's thread takes one for an explicit save, and the
 * store's own thread for an autosave or a slice of maintenance. Painting needs none: it leaves word
 * of a change, and the store's thread takes a snapshot when it is ready.
 *
 * A save is durable once it is in the log. Soon afterwards the log is merged, so that the one file
 * is complete, and once more when the maintenance that follows is done. An idle painting has no
 * log. With autosave, its path is watched: once another version lies there, the only copy of this
 * one would go with the process.
 *
 * The history's lock may be held while the store's is taken, and never the other way round. */
#pragma once

#include "base/files.h"
#include "store/maintenance.h"
#include "store/store.h"

typedef struct {
    ScuHistory *history;
    unsigned serial;
    GMutex lock;
    GCond changed;
    GThread *thread;
    bool stopping;
    bool turn_taken;
    int waiting; /* for a turn, ahead of the store's thread */

    char *path;                  /* resolved */
    ScuFile *file;               /* NULL until the first save has succeeded */
    ScuDocument *saved_document; /* as that holds it */
    uint64_t version, saved_version;
    bool path_is_new;          /* the file is still to be made there */
    ScuFileStatus replaceable; /* what was there when that was asked for */
    bool autosave;
    int history_mb;
    GError *failure;
    char *ceded_path; /* left to another program's version by the last conflict copy */
    char *conflict;   /* a sentence that the painter has yet to hear */
    bool conflict_is_new;
    ScuSaveWatcher watcher;
    void *watcher_data;
    ScuSaveState reported;

    /* Only for whoever has the turn, or has the lock while nobody does. */
    ScuWriter *writer;
    bool needs_maintenance;
    bool log_has_save;            /* and not only maintenance */
    gint64 next_save, next_merge; /* the latter 0 if there is nothing to merge */
    gint64 next_look;
    ScuFileStatus seen;     /* at the path, by the last look that found another file */
    ScuFileStatus harmless; /* such a file that turned out to hold the last save */
} ScuStore;

/* These three need the lock. */
bool scu_store_is_saved(const ScuStore *store);
ScuSaveState scu_store_state(const ScuStore *store);
void scu_store_announce(ScuStore *store);

/* A turn, which ends when it goes out of scope. */
typedef ScuStore ScuTurn;

ScuTurn *scu_store_take_turn(ScuStore *store);
void scu_store_end_turn(ScuTurn *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuTurn, scu_store_end_turn)

/* In a turn. */
void scu_store_set_failure(ScuStore *store, const GError *failure);
void scu_store_set_ceded_path(ScuStore *store, const char *path);

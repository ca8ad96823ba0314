/* The native file, as a gallery and a window see it. Paintings are opened, saved, moved elsewhere
 * and handed over by the commands `open`, `save` and `export`. */
#pragma once

#include <scumble/painting.h>

G_BEGIN_DECLS

#define SCU_FILE_EXTENSION ".scumble"

typedef struct {
    int width, height;
    int layer_count;
    int thumbnail_width, thumbnail_height;
    GBytes *thumbnail; /* 8-bit straight RGBA in sRGB, with no gaps between the rows */
    uint64_t
        fingerprint; /* changes with the layers and their paint; a copy of the file has the same */
} ScuFileSummary;

/* A quick look at a native file, even one that is being painted on. The thumbnail is shrunk to
 * have no side above `max_side`. Thread-safe. */
SCU_API ScuFileSummary *scu_file_summarize(const char *path, int max_side, GError **error);
SCU_API void scu_file_summary_free(ScuFileSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFileSummary, scu_file_summary_free)

/* Pixels beyond this many bytes, over all paintings, are compressed or left on the disk until they
 * are needed. 0 goes back to SCUMBLE_MEMORY_MB, or else half of the machine's. Thread-safe. */
SCU_API void scu_set_memory_budget(size_t bytes);
SCU_API size_t scu_memory_budget(void);

/* The rest are for the thread that is using the painting. */

typedef enum {
    SCU_SAVE_UNSAVED, /* there are changes that only `save` will write */
    SCU_SAVE_PENDING, /* they are being written */
    SCU_SAVE_DONE,    /* every change is on the disk */
    SCU_SAVE_FAILED,  /* they are safe in memory, and autosave keeps trying */
} ScuSaveState;

/* For SCU_SAVE_FAILED, it also sets `reason`. */
SCU_API ScuSaveState scu_painting_save_state(ScuPainting *painting, GError **reason);

/* Is told each new state, on any thread, and must not call into the library. `reason` is borrowed,
 * and is NULL unless saving failed. */
typedef void (*ScuSaveWatcher)(ScuSaveState state, const GError *reason, void *data);
/* Replaces the watcher, which may be NULL. Once this returns, the old one is not called. */
SCU_API void scu_painting_watch_saves(ScuPainting *painting, ScuSaveWatcher watcher, void *data);

/* The native file that it was opened from or last saved to, with its links followed, or NULL. The
 * caller frees it. */
SCU_API char *scu_painting_file(ScuPainting *painting);

/* When another program has replaced or overwritten that file, both versions are kept: the next save
 * makes a conflict copy beside it, which becomes the painting's file, and the watcher is called.
 * This then gives, once, a sentence that tells the painter so, and otherwise NULL. The caller frees
 * it. */
SCU_API char *scu_painting_take_conflict(ScuPainting *painting);

/* Waits until autosave has written every change, trying again at once if it had failed. */
SCU_API bool scu_painting_flush(ScuPainting *painting, GError **error);

/* Ends autosave, and leaves one complete file that may be copied, moved or opened by another
 * writer. Changes that cannot be written are given up, so flush first to find out. A painting is
 * also closed when its session replaces it, and when it is freed. */
SCU_API void scu_painting_close(ScuPainting *painting);

G_END_DECLS

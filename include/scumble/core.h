/* Types that every part of the interface shares: errors, geometry, colour and progress. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

#define SCU_API __attribute__((visibility("default")))

/* Input past one of these is refused with SCU_ERROR_LIMIT. */
enum {
    SCU_MAX_SIDE = 65536,
    SCU_MAX_LAYERS = 10000,
    SCU_MAX_GROUP_DEPTH = 64,
    SCU_MAX_COORDINATE = 1 << 20, /* paint lies in [-MAX, MAX) */
};

/* A call that can fail returns false or NULL, sets a GError whose message is a sentence for the
 * painter, and leaves the painting as it was. Errors from files may be in GLib's own domains.
 * Messages follow LC_MESSAGES once the program has bound the "scumble" text domain. */
#define SCU_ERROR (scu_error_quark())
SCU_API GQuark scu_error_quark(void);

typedef enum {
    SCU_ERROR_INVALID,     /* a wrong argument, or one that makes no sense just now */
    SCU_ERROR_NOT_FOUND,   /* no such layer, brush or command */
    SCU_ERROR_LIMIT,       /* past a stated limit */
    SCU_ERROR_LOCKED,      /* the layer is locked */
    SCU_ERROR_BUSY,        /* a stroke is under way, or another program has the file */
    SCU_ERROR_CANCELLED,   /* scu_progress_cancel() was called */
    SCU_ERROR_IO,          /* reading or writing failed */
    SCU_ERROR_DAMAGED,     /* a file is not what it claims to be */
    SCU_ERROR_UNSUPPORTED, /* a sound file or request that this build cannot serve */
    SCU_ERROR_LIVE_LAYER,  /* see scu_session_protect_live_layers() */
} ScuError;

typedef struct {
    int x, y, width, height;
} ScuRect;

/* Straight (not premultiplied) and encoded in the painting's profile, from 0 to 1. */
typedef struct {
    double r, g, b, a;
} ScuColor;

/* Lets one thread watch and cancel a long call on another. Every function is thread-safe, and
 * wherever a call takes a progress, NULL will do. */
typedef struct ScuProgress ScuProgress;

SCU_API ScuProgress *scu_progress_new(void);
SCU_API ScuProgress *scu_progress_ref(ScuProgress *progress);
SCU_API void scu_progress_unref(ScuProgress *progress);
SCU_API void scu_progress_cancel(ScuProgress *progress);
/* From 0 to 1, and never falling. */
SCU_API double scu_progress_fraction(const ScuProgress *progress);

/* All calls share one pool of worker threads. A thread that saves, exports or makes thumbnails says
 * so here, once, and from then on the workers help it only while no other thread wants them. */
SCU_API void scu_set_background_thread(bool background);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuProgress, scu_progress_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

G_END_DECLS

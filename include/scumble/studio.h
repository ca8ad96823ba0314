/* The whole painting program, without a toolkit. A front end sends it events, and shows what it is
 * told to: the picture, the shapes over it, and panels that are described in JSON.
 * docs/front-ends.md defines the descriptions.
 *
 * One thread, the front end's, makes every call. None of them waits for the engine. */
#pragma once

#include <scumble/display.h>
#include <scumble/json.h>

G_BEGIN_DECLS

typedef struct ScuStudio ScuStudio;

typedef enum {
    SCU_REDRAW_PICTURE = 1 << 0,
    SCU_REDRAW_GUIDES = 1 << 1,
    SCU_REDRAW_OVERLAY = 1 << 2, /* and the cursor */
    SCU_REDRAW_TICKS = 1 << 3,   /* start calling scu_studio_tick() */
} ScuRedraw;

/* What a front end does for the studio. JSON is borrowed. */
typedef struct {
    void *data;
    /* Called on any thread: have scu_studio_dispatch() called soon. */
    void (*wake)(void *data);
    /* Called from within any call, with bits of ScuRedraw. It may only read from the studio. */
    void (*redraw)(void *data, unsigned parts);
    /* Optional, and called from scu_studio_dispatch(): a panel has opened or changed, or with NULL
     * it has closed. */
    void (*show_panel)(void *data, const char *name, json_object *description);
    /* Likewise: something that only the platform can do, such as choosing a file. If `id` is not 0,
     * scu_studio_answer() must follow. */
    void (*request)(void *data, int id, json_object *request);
    /* Optional: seconds, in place of the monotonic clock. */
    double (*clock)(void *data);
} ScuHost;

/* It starts with no painting: resume, or open one. */
SCU_API ScuStudio *scu_studio_new(const ScuHost *host);
/* The second canvas within an open panel, such as the brush editor's pad. It shares the studio's
 * brushes, colours and settings, and must be freed first. */
SCU_API ScuStudio *scu_studio_new_pad(ScuStudio *studio, const char *panel, const ScuHost *host);
/* Finishes the tool's work and the engine's, and saves the settings. */
SCU_API void scu_studio_free(ScuStudio *studio);

/* Takes in what the engine has finished, runs the timers, and brings the panels up to date. It
 * gives the seconds after which to call it again, which may be infinite. */
SCU_API double scu_studio_dispatch(ScuStudio *studio);
/* Call it before each frame is drawn, from SCU_REDRAW_TICKS until it gives false. */
SCU_API bool scu_studio_tick(ScuStudio *studio);
/* Whether every job has finished and nothing is left to dispatch. */
SCU_API bool scu_studio_is_idle(ScuStudio *studio);

/* A value of the front end's own among the settings, such as its window's size. The first gives it
 * borrowed, or NULL, and the second takes it. */
SCU_API json_object *scu_studio_recall(ScuStudio *studio, const char *key);
SCU_API void scu_studio_keep(ScuStudio *studio, const char *key, json_object *value);

/* --- Input. Places are in the toolkit's pixels, from the top left of the canvas's widget. --- */

typedef enum {
    SCU_HELD_SHIFT = 1 << 0,
    SCU_HELD_CONTROL = 1 << 1,
    SCU_HELD_ALT = 1 << 2,
    SCU_HELD_SUPER = 1 << 3,
    SCU_HELD_PRIMARY = 1 << 4,   /* the pen's tip */
    SCU_HELD_MIDDLE = 1 << 5,    /* its lower button */
    SCU_HELD_SECONDARY = 1 << 6, /* its upper button */
} ScuHeld;

typedef enum { SCU_MOUSE, SCU_PEN, SCU_PEN_ERASER, SCU_FINGER } ScuDevice;

typedef enum {
    SCU_PRESS,
    SCU_MOTION,
    SCU_RELEASE,
    SCU_CANCEL,
    SCU_LEAVE,
    /* After a drag's motion: where the platform expects it to go next. It shows over the picture
     * until the next motion, and is never painted. */
    SCU_PREDICTION,
} ScuPhase;

typedef struct {
    ScuPhase phase;
    ScuDevice device;
    double time; /* in seconds, from any start */
    ScuPoint at;
    double pressure;       /* a pen's, from 0 to 1 */
    double tilt_x, tilt_y; /* in degrees, towards the screen's right and bottom */
    double barrel;         /* in degrees, clockwise on the screen */
    ScuHeld button;        /* of a press or a release */
    unsigned held;         /* bits of ScuHeld */
    uintptr_t finger;      /* tells one from another */
    bool pen_in_range;     /* with a finger, if the platform knows that a pen is near */
} ScuInput;

/* Send every sample, also those that the toolkit folds into one event. */
SCU_API void scu_studio_input(ScuStudio *studio, const ScuInput *input);

typedef enum { SCU_WHEEL, SCU_TOUCHPAD_SCROLL, SCU_TOUCHPAD_PINCH, SCU_TOUCHPAD_END } ScuScrollKind;

typedef struct {
    ScuScrollKind kind;
    ScuPoint at;
    double dx, dy;     /* a wheel's notches, or a touchpad's pixels */
    double zoom, turn; /* of a pinch since its last event: a factor, and degrees */
    unsigned held;
} ScuScroll;

SCU_API void scu_studio_scroll(ScuStudio *studio, const ScuScroll *scroll);

typedef struct {
    const char *name; /* an X keysym's, such as "z", "Escape" or "bracketleft" */
    unsigned held;
    bool needed_shift; /* to type that symbol on this keyboard */
    bool down;
} ScuKey;

/* False if the key means nothing here. NULL says that the window has lost the keyboard. */
SCU_API bool scu_studio_key(ScuStudio *studio, const ScuKey *key);

/* --- The canvas --- */

/* Its size in the toolkit's pixels, and how many device pixels one of those is. */
SCU_API void scu_studio_resize(ScuStudio *studio, double width, double height, double scale);
/* What the front end's bars cover: a fitted painting keeps clear of it. Always leave room for a
 * tool's strip, so that the painting stays still when one shows. */
SCU_API void scu_studio_set_margins(ScuStudio *studio, double top, double right, double bottom,
                                    double left);

/* The arguments of scu_screen_draw(). The frame is borrowed until the next call, and may be NULL.
 */
typedef struct {
    ScuFrame *frame;
    ScuView view;
    ScuScreenStyle style;
} ScuStudioPicture;

SCU_API ScuStudioPicture scu_studio_picture(ScuStudio *studio);

typedef enum {
    SCU_PATH_OPEN,
    SCU_PATH_CLOSED,
    SCU_PATH_SEGMENTS, /* each two points are a line */
    SCU_PATH_ARC,      /* about its one point */
} ScuPathKind;

typedef struct {
    ScuPathKind kind;
    const ScuPoint *points;
    int count;
    double radius, from, to; /* of an arc, in radians clockwise from the right */
    ScuColor color;          /* in the screen's profile */
    double width;            /* of its line; 0 fills it, by the even-odd rule */
    double dash;             /* the length of each dash and gap, or 0 */
} ScuPath;

/* What to draw over the picture, in order: SCU_REDRAW_GUIDES and then SCU_REDRAW_OVERLAY. The paths
 * are borrowed until the next call for that part. */
SCU_API const ScuPath *scu_studio_paths(ScuStudio *studio, ScuRedraw part, int *count);
/* A cursor's name in CSS. */
SCU_API const char *scu_studio_cursor(ScuStudio *studio);

/* --- Panels and actions --- */

/* Gives a control of an open panel a value, or makes a request of the panel. It takes the value,
 * which may be NULL. The caller owns the reply, which most often is NULL. */
SCU_API json_object *scu_studio_send(ScuStudio *studio, const char *panel, const char *name,
                                     json_object *value);
/* Does what the painter could ask for by that name, such as "undo". False if it is disabled. */
SCU_API bool scu_studio_activate(ScuStudio *studio, const char *action);
/* The paths that were chosen, in a list ended by NULL; or NULL. */
SCU_API void scu_studio_answer(ScuStudio *studio, int id, const char *const *paths);

/* Rows of straight 8-bit RGBA for the screen, borrowed; or NULL if there is no such picture. */
typedef void (*ScuThumbnailFunc)(void *data, GBytes *rgba, int width, int height);

/* Draws, off this thread, a picture that a panel's description names, to fit so many device pixels.
 * The function is called once, from scu_studio_dispatch(), unless the progress has been cancelled
 * by then. */
SCU_API void scu_studio_thumbnail(ScuStudio *studio, const char *panel, json_object *picture,
                                  int width, int height, ScuProgress *progress,
                                  ScuThumbnailFunc done, void *data);

/* --- Paintings --- */

/* Goes back to where the last run was, however that ended. The very first starts a painting. */
SCU_API void scu_studio_resume(ScuStudio *studio);
SCU_API void scu_studio_open(ScuStudio *studio, const char *path);
/* A file that was dropped on the window: a picture, a painting, brushes or a palette. */
SCU_API void scu_studio_drop(ScuStudio *studio, const char *path);

/* The bytes are borrowed, and NULL after a failure. */
typedef void (*ScuBytesFunc)(void *data, GBytes *bytes);

/* After the request "offer-copy": makes a PNG of what was copied, for another program. The function
 * is called once, at the latest by scu_studio_free(). */
SCU_API void scu_studio_encode_copy(ScuStudio *studio, ScuBytesFunc done, void *data);
/* After the request "paste": an image file's bytes, which are empty if the system's clipboard has
 * no picture; or NULL while it still holds the studio's own offer. */
SCU_API void scu_studio_paste(ScuStudio *studio, GBytes *image);

/* Both are borrowed, and one of them is NULL. */
typedef void (*ScuResultFunc)(void *data, json_object *reply, const GError *error);

/* Takes a script's command, and runs it once the tool has committed its work. */
SCU_API void scu_studio_run(ScuStudio *studio, json_object *command, ScuResultFunc done,
                            void *data);
/* The latest snapshot, borrowed until the next dispatch; NULL if no painting is open. */
SCU_API const ScuDocument *scu_studio_document(ScuStudio *studio);
SCU_API ScuDisplayStats scu_studio_display_stats(ScuStudio *studio);

G_END_DECLS

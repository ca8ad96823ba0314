/* Showing a painting in a window, in two halves that never wait for each other.
 *
 * On the painting's thread, a ScuDisplay keeps the composite up to date and gives out frames. On
 * the window's thread, a ScuScreen or a ScuGlScreen draws the latest frame through any view, so
 * that panning, zooming and rotating go on while the painting's thread is busy:
 *
 *     painting's thread, after any change to the painting or to the view:
 *         do {
 *             frame = scu_display_update(display, painting, &view, &error);
 *             hand it to the window
 *         } while (!scu_frame_is_complete(frame) && no input is waiting);
 *
 *     window's thread, on a new frame or a new view:
 *         scu_gl_screen_draw(screen, latest_frame, &view, &style, &error);
 */
#pragma once

#include <scumble/painting.h>
#include <scumble/view.h>

G_BEGIN_DECLS

/* What composes. Both give the same picture, and the CPU takes over whenever the GPU cannot. */
typedef enum {
    SCU_BACKEND_AUTO, /* SCUMBLE_BACKEND, or else a real GPU for the work that it does faster */
    SCU_BACKEND_CPU,
    SCU_BACKEND_GPU, /* for everything, even if it is software */
} ScuBackend;

/* Indexed by ScuBackend, and ended by NULL. */
SCU_API extern const char *const scu_backend_names[];

/* What one view showed at one moment. It never changes, and any thread may hold one. */
typedef struct ScuFrame ScuFrame;

SCU_API ScuFrame *scu_frame_ref(ScuFrame *frame);
SCU_API void scu_frame_unref(ScuFrame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFrame, scu_frame_unref)

/* False if parts of it are out of date or blurred, and another update would improve it. */
SCU_API bool scu_frame_is_complete(const ScuFrame *frame);
/* Whether it shows a selection, whose ants need a redraw now and then. */
SCU_API bool scu_frame_has_selection(const ScuFrame *frame);

/* The cached composite for one window. One thread at a time may use it. */
typedef struct ScuDisplay ScuDisplay;

/* Zero gives the default of each. */
typedef struct {
    ScuBackend backend;
    size_t memory_budget; /* bytes of cache, beyond which only what is in view is kept */
    double slice_ms; /* about how long an update may work before it gives an incomplete frame */
    GBytes *profile; /* the screen's ICC profile; sRGB by default */
} ScuDisplayOptions;

/* With NULL for the default options. */
SCU_API ScuDisplay *scu_display_new(const ScuDisplayOptions *options);
SCU_API void scu_display_free(ScuDisplay *display);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuDisplay, scu_display_free)

/* Recomposes what has changed within the view, a stroke under way and previews included. It gives a
 * new reference to a frame, which is the same one as last time if nothing has changed. The painting
 * may be another from one call to the next. After an error, such as paint that cannot be read from
 * its file, the next update carries on without that paint. */
SCU_API ScuFrame *scu_display_update(ScuDisplay *display, ScuPainting *painting,
                                     const ScuView *view, GError **error);

/* Has updates show one frame of an animation, a top-level layer, with no onion skins. 0 goes back
 * to the active one. */
SCU_API void scu_display_play_frame(ScuDisplay *display, ScuLayerId frame);

/* How the picture would come off the painting's press: see docs/print.md. */
typedef enum {
    SCU_PROOF_OFF,
    SCU_PROOF_COLORS,
    SCU_PROOF_GAMUT, /* the same, with grey over the colours that the press cannot reach */
} ScuProof;

SCU_API void scu_display_set_proof(ScuDisplay *display, ScuProof proof);

/* Counts since the display was made. */
typedef struct {
    uint64_t tiles_composed;
    uint64_t tiles_on_gpu; /* how many of those the GPU composed */
    uint64_t layers_read;  /* tiles of paint that the CPU read for the rest */
    size_t cached_bytes;   /* just now */
} ScuDisplayStats;

SCU_API ScuDisplayStats scu_display_stats(const ScuDisplay *display);

/* What is drawn around, under and over the picture. */
typedef struct {
    ScuColor workspace;
    ScuColor checker_light, checker_dark; /* under transparency */
    double scale;    /* device pixels to a toolkit's pixel: sizes the checks, stripes and ants */
    bool pixel_grid; /* from 800% up */
    bool stripes;    /* over what is not selected */
    bool ants;       /* along the selection's edge */
    int ants_step;   /* raise it by one to march them */
    bool grey;       /* shows each colour as the grey of the same lightness, to judge values */
} ScuScreenStyle;

SCU_API ScuScreenStyle scu_screen_default_style(void);

/* Draws frames on the CPU. One thread at a time may use it. */
typedef struct ScuScreen ScuScreen;

SCU_API ScuScreen *scu_screen_new(void);
SCU_API void scu_screen_free(ScuScreen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuScreen, scu_screen_free)

/* Gives the view's rows, top first and with no padding, of opaque 0xAARRGGBB: Cairo's RGB24. They
 * are the screen's, and last until the next call. Only what differs from the last call is drawn
 * again; `changed`, which may be NULL, gets its bounds. With no frame it draws the workspace. */
SCU_API const uint32_t *scu_screen_draw(ScuScreen *screen, ScuFrame *frame, const ScuView *view,
                                        const ScuScreenStyle *style, ScuRect *changed);

/* Draws the same picture with OpenGL 3.3 or OpenGL ES 3.0. Every call, freeing too, needs the same
 * context to be current, and may change its bindings. */
typedef struct ScuGlScreen ScuGlScreen;

SCU_API ScuGlScreen *scu_gl_screen_new(GError **error);
SCU_API void scu_gl_screen_free(ScuGlScreen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuGlScreen, scu_gl_screen_free)

/* Fills the bound framebuffer, which is as large as the view. If it fails, as when the GPU has no
 * memory left, use a ScuScreen instead. */
SCU_API bool scu_gl_screen_draw(ScuGlScreen *screen, ScuFrame *frame, const ScuView *view,
                                const ScuScreenStyle *style, GError **error);

G_END_DECLS

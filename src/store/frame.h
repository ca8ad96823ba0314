/* A frame of the time-lapse: those tiles of a miniature that changed, as one JPEG. */
#pragma once

#include "store/miniature.h"

/* Opaque RGBA, padded to whole tiles. All zero is one of nothing yet. */
typedef struct {
    int width, height;
    size_t stride;
    uint8_t *pixels;
} ScuScreen;

void scu_screen_clear(ScuScreen *screen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuScreen, scu_screen_clear)

/* What a finished miniature has that the one before it, which may be of nothing, has not. If that
 * is nothing, `frame` is left NULL. */
bool scu_frame_make(const ScuMiniature *miniature, const ScuMiniature *before, GBytes **frame,
                    GError **error);
/* The bytes may be anything. */
bool scu_frame_show(const void *frame, size_t size, ScuScreen *screen, GError **error);
/* The same for the miniatures themselves, with no JPEG between. */
bool scu_frame_show_directly(const ScuMiniature *miniature, const ScuMiniature *before,
                             ScuScreen *screen, bool *changed, GError **error);

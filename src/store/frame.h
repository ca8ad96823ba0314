/* A frame of the time-lapse: those tiles of a miniature that changed, as one JPEG. */
#pragma once

#include "store/miniature.h"
#include "store/rows.h"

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

/* Finds the first frame from `state` to `last`, and sets `state` to its own. If there is none,
 * `frame` is left NULL. */
bool scu_frame_read_next(ScuRows *rows, int *state, int last, GBytes **frame, GError **error);

/* A bit for each tile of a miniature. */
typedef struct {
    uint32_t row[SCU_MINIATURE_SIDE / SCU_TILE_SIDE];
} ScuFrameTiles;

/* Adds those that a frame has, and gives how many of them are new. The bytes may be anything. */
int scu_frame_add_tiles(const void *frame, size_t size, ScuFrameTiles *tiles);

/* Makes one frame of several in a row. All zero has had none yet. */
typedef struct {
    ScuScreen screen;
    ScuFrameTiles tiles;
    int count, last_state;
} ScuFrameMerger;

bool scu_frame_merger_add(ScuFrameMerger *merger, int state, GBytes *frame, GError **error);
GBytes *scu_frame_merger_make(const ScuFrameMerger *merger);
void scu_frame_merger_clear(ScuFrameMerger *merger);
